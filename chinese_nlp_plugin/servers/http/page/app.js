// Ties the page together: whatever changes is checked again, and drawn.

import * as cards from "./cards.js";
import { byId, enable, toast } from "./dom.js";
import { draft, open, show } from "./draft.js";
import * as editor from "./editor.js";
import * as entities from "./entities.js";
import { on } from "./events.js";
import * as files from "./files.js";
import * as findings from "./findings.js";
import "./gestures.js";
import * as history from "./history.js";
import { migrate } from "./migration.js";
import { prefer, preferences } from "./preferences.js";
import * as recent from "./recent.js";
import * as settings from "./settings.js";
import * as storage from "./storage.js";
import * as store from "./store.js";
import { characters, EXAMPLE, say, setLanguage } from "./strings.js";

const PAUSE_MS = 350; // After typing.
const SETTINGS_MS = 100; // While the slider moves.
const VIEWS = [
  { name: "proofread", check: findings.check, render: cards.render },
  { name: "entities", check: entities.check, render: entities.render },
];

const migrated = await migrate();
let view = VIEWS.find(({ name }) => name === storage.read("setting/view")) ?? VIEWS[0];

function render() {
  for (const panel of [view, settings, files, recent]) panel.render();
  byId("status").dataset.state = view.check.state;
  byId("status").textContent = view.check.message;
  byId("length").textContent = say("length", characters(draft.text));
  byId("welcome").hidden = Boolean(byId("text").value || draft.file);
  enable(byId("undo"), draft.history.length);
  enable(byId("redo"), draft.undone.length);
}

/** Check again after `delay`, or once a composition has ended. A download may await a check. */
/** @type {(delay: number) => void} */
function refresh(delay) {
  for (const { check } of VIEWS) {
    const isWanted = check === view.check || check.waiters.length;
    check.restart(isWanted && !editor.isComposing ? delay : null);
  }
  render();
}

function showPreferences() {
  setLanguage(preferences.language);
  document.body.dataset.view = view.name;
  for (const { name } of VIEWS) byId(`view-${name}`).ariaPressed = String(name === view.name);
  byId("nested").checked = preferences.nested;
}

for (const each of VIEWS) {
  byId(`view-${each.name}`).onclick = () => {
    view = each;
    storage.write("setting/view", view.name);
    showPreferences();
    refresh(0);
  };
}
byId("language").onclick = () => prefer("language", preferences.language === "zh" ? "en" : "zh");
byId("nested").onchange = () => prefer("nested", byId("nested").checked);
byId("example").onclick = () => history.type({ start: 0, removed: "", inserted: EXAMPLE }, false);
byId("undo").onclick = history.undo;
byId("redo").onclick = history.redo;
byId("clear").onclick = () => {
  const { id, text, file } = draft;
  if (!text && !file) return;
  open(store.newDraft());
  toast(say("cleared"), { label: say("reopen"), action: () => open(store.load(id)) });
};
byId("copy").onclick = () =>
  toast(say(!draft.text ? "nothingToCopy" : editor.copy() ? "copied" : "notCopied"));

on("draft", () => refresh(0));
on("step", ({ label, changes }) => (changes?.length ? refresh(label ? 0 : PAUSE_MS) : render()));
on("composing", () => refresh(PAUSE_MS));
on("settings", () => {
  showPreferences();
  refresh(SETTINGS_MS);
});
on("checked", render);
on("replaced", (key) => key.startsWith("draft/") && render());
showPreferences();
show(migrated ?? store.resumed());
byId("text").readOnly = false;
