// Settling findings, with the mouse and the keyboard. Letters are shortcuts only in the list, and
// only the keyboard puts the focus there.

import { reveal } from "./backdrop.js";
import { focusChosen, render, revealChosen } from "./cards.js";
import { byId, toast } from "./dom.js";
import { draft } from "./draft.js";
import * as editor from "./editor.js";
import { on } from "./events.js";
import * as findings from "./findings.js";
import * as history from "./history.js";
import { preferences } from "./preferences.js";
import { offerWord } from "./settings.js";
import { say } from "./strings.js";

const list = byId("findings");

function chosen() {
  const shown = findings.shown();
  return shown[findings.chosenIndex(shown)];
}

function choose(finding) {
  findings.choose(finding);
  render();
  revealChosen();
}

function goTo(finding) {
  const hasFocus = list.contains(document.activeElement);
  choose(finding);
  if (finding) reveal(finding.start);
  if (hasFocus) focusChosen();
}

/** Choose the next finding (1) or the one before (-1). With none chosen, start at the caret. */
function step(direction) {
  const shown = findings.shown();
  if (!shown.length) return;
  let index = findings.chosenIndex(shown);
  if (index < 0) {
    const next = shown.findIndex((finding) => finding.end >= editor.caret());
    index = Math.max(next, 0) + Math.min(direction, 0);
  } else {
    index += direction;
  }
  goTo(shown.at(index % shown.length));
  focusChosen();
}

/** Deal with the chosen finding and, if that was done, move on to the one in its place. */
async function settle(action) {
  const before = findings.shown();
  const index = findings.chosenIndex(before);
  if (index < 0) return;
  let isDone = action(before[index]);
  if (isDone instanceof Promise) isDone = (await isDone) && !chosen();
  const after = findings.shown();
  if (isDone) goTo(after[index] ?? after.at(-1));
}

function accept(rank) {
  settle(({ stale, changes, original, replacements }) => {
    if (stale) toast(say("stale"));
    if (stale || !changes[rank]) return false;
    history.take({
      label: ["step_accept", original, replacements[rank]],
      changes: [changes[rank]],
    });
    return true;
  });
}

function ignore() {
  settle(({ start, end, original }) => {
    history.take({ label: ["step_ignore", original], ignores: [{ start, end }] });
    return true;
  });
}

const protect = () => settle(({ word }) => word && history.changeWord("add", word));

/** Let the writer type the word. It starts as the selection, if that holds the finding's. */
function widen() {
  const { word } = chosen() ?? {};
  if (word) offerWord(editor.selectedText().includes(word) ? editor.selectedText() : word);
}

/** Accept every edit, as one step. Suspects stay. Returns how many there were. */
export function acceptAll() {
  const changes = findings.view.isComplete ? findings.edits().map((each) => each.changes[0]) : [];
  if (changes.length) history.take({ label: ["step_acceptAll", changes.length], changes });
  return changes.length;
}

function backToText() {
  const finding = chosen();
  if (finding) editor.putCaret(finding.end);
  editor.focus();
}

/** What a key does in the list, if anything. */
function actionOfKey({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return undefined;
  if (/^[1-9]$/.test(key)) return () => accept(key - 1);
  if (key === "Enter" && target.tagName !== "BUTTON") {
    return chosen() ? () => accept(0) : () => goTo(findings.shown()[0]);
  }
  const actions = {
    arrowdown: () => step(1),
    arrowup: () => step(-1),
    escape: backToText,
    i: ignore,
    p: protect,
  };
  return actions[key.toLowerCase()];
}

list.addEventListener("keydown", (event) => {
  const action = !event.defaultPrevented && actionOfKey(event);
  if (!action) return;
  event.preventDefault();
  action();
});

list.addEventListener("click", ({ target }) => {
  const { action, rank } = target.closest("button")?.dataset ?? {};
  if (action) ({ accept, ignore, protect, widen })[action](Number(rank));
  else goTo(findings.shown()[[...list.children].indexOf(target.closest("li"))]);
});

byId("text").addEventListener("click", () => {
  if (preferences.view !== "proofread") return;
  const caret = editor.caret();
  choose(findings.shown().findLast(({ start, end }) => start <= caret && caret <= end));
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "F8" || event.isComposing || preferences.view !== "proofread") return;
  event.preventDefault();
  step(event.shiftKey ? -1 : 1);
});

byId("accept-all").onclick = () => toast(say("accepted", acceptAll()));
byId("restore").onclick = () => history.take({ label: ["step_restore"], releases: draft.ignored });

on("undone", (span) => {
  if (span && preferences.view === "proofread") choose(span);
});
