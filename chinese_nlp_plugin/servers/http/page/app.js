// Ties the page together: whatever changes is checked again, and drawn.

import * as cards from "./cards.js";
import { checkAfter, status, statusMessage } from "./checking.js";
import { byId, toast } from "./dom.js";
import { draft, show } from "./draft.js";
import * as editor from "./editor.js";
import * as entities from "./entities.js";
import { emit, on } from "./events.js";
import * as files from "./files.js";
import * as findings from "./findings.js";
import "./gestures.js";
import * as history from "./history.js";
import { migrate } from "./migration.js";
import { prefer, preferences } from "./preferences.js";
import * as recent from "./recent.js";
import * as settings from "./settings.js";
import * as store from "./store.js";
import { characters, EXAMPLE, say, setLanguage } from "./strings.js";

const PAUSE_MS = 350; // After typing.
const SETTINGS_MS = 100; // While the slider moves.
const VIEWS = {
  proofread: { view: findings.view, render: cards.render },
  entities: { view: entities.view, render: entities.render },
};

function render() {
  VIEWS[preferences.view].render();
  for (const panel of [settings, files, recent]) panel.render();
  byId("status").dataset.state = status.state;
  byId("status").textContent = statusMessage();
  byId("length").textContent = say("length", characters(draft.text));
  byId("welcome").hidden = Boolean(byId("text").value || draft.file);
  byId("undo").disabled = !history.canUndo();
  byId("redo").disabled = !history.canRedo();
}

/** Check again after `delay`, or once a composition has ended. */
function refresh(delay) {
  for (const { view } of Object.values(VIEWS)) view.isComplete = false;
  checkAfter(VIEWS[preferences.view].view, editor.isComposing ? null : delay);
  render();
}

function showPreferences() {
  setLanguage(preferences.language);
  document.body.dataset.view = preferences.view;
  for (const name of Object.keys(VIEWS))
    byId(`view-${name}`).ariaPressed = name === preferences.view;
  byId("nested").checked = preferences.nested;
}

function change(name, value) {
  prefer(name, value);
  showPreferences();
  emit("settings");
}

byId("view-proofread").onclick = () => change("view", "proofread");
byId("view-entities").onclick = () => change("view", "entities");
byId("language").onclick = () => change("language", preferences.language === "zh" ? "en" : "zh");
byId("nested").onchange = ({ target }) => change("nested", target.checked);
byId("example").onclick = () =>
  history.take({ changes: [{ start: 0, removed: "", inserted: EXAMPLE }] });
byId("undo").onclick = history.undo;
byId("redo").onclick = history.redo;
byId("clear").onclick = () => {
  if (!draft.text && !draft.file) return;
  history.startDraft(["step_clear"], {});
  toast(say("cleared"));
};
byId("copy").onclick = () =>
  toast(say(!draft.text ? "nothingToCopy" : editor.copy() ? "copied" : "notCopied"));

const migrated = await migrate();
showPreferences();
on("draft", () => refresh(0));
on("step", (changes) => {
  if (changes.length) refresh(draft.history.at(-1)?.label ? 0 : PAUSE_MS);
  else render();
});
on("composing", () => refresh(PAUSE_MS));
on("settings", () => refresh(SETTINGS_MS));
on("checked undone", render);
show(migrated ?? store.resumed());
byId("text").readOnly = false;
