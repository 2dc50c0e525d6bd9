// Settling findings, with the mouse and the keyboard. Letters are shortcuts only in the list, and
// only the keyboard puts the focus there.

import { reveal } from "./backdrop.js";
import { render } from "./cards.js";
import { byId, toast } from "./dom.js";
import { draft } from "./draft.js";
import * as editor from "./editor.js";
import { on } from "./events.js";
import * as findings from "./findings.js";
import * as history from "./history.js";
import * as served from "./served.js";
import { offerWord } from "./settings.js";
import { say } from "./strings.js";

const list = byId("findings");
const isShown = () => document.body.dataset.view === "proofread";

/** @type {() => Shown | undefined} */
function chosen() {
  const shown = findings.shown();
  return shown[findings.chosenIndex(shown)];
}

/** Choose the finding at a span, and bring its card into view. */
/** @type {(span?: Span, takesFocus?: boolean) => void} */
function choose(span, takesFocus = list.contains(document.activeElement)) {
  findings.choose(span);
  render();
  /** @type {HTMLElement | null} */
  const card = list.querySelector(".chosen");
  card?.scrollIntoView({ block: "nearest" });
  if (takesFocus) (card ?? list).focus({ preventScroll: true });
}

/** @type {typeof choose} */
function goTo(span, takesFocus) {
  choose(span, takesFocus);
  if (span) reveal(span.start);
}

/** Choose the next finding (1) or the one before (-1). With none chosen, start at the caret. */
/** @type {(direction: number) => void} */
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
  goTo(shown.at(index % shown.length), true);
}

/** Act on the chosen finding and, if it is then gone, move on to the next one. */
/** @type {(action: (finding: Shown) => unknown) => Promise<void>} */
async function settle(action) {
  const finding = chosen();
  if (!finding) return;
  const later = findings.shown().filter(({ start }) => start > finding.start);
  const { text } = draft;
  const result = action(finding);
  if (result instanceof Promise && !((await result) && draft.text === text)) return;
  const [shown, ids] = [findings.shown(), new Set(later.map(({ id }) => id))];
  if (!chosen()) goTo(shown.find(({ id }) => ids.has(id)) ?? shown.at(-1));
}

/** Accept the best proposal of each finding, as one step. Returns how many there were. */
/** @type {(some?: Shown[]) => number} */
export function acceptAll(some = findings.shown().filter((each) => !each.suspect)) {
  const changes = findings.check.isComplete ? some.flatMap((each) => each.changes[0] ?? []) : [];
  if (changes.length) history.take({ label: ["step_acceptAll", changes.length], changes });
  toast(findings.check.isComplete ? say("accepted", changes.length) : say("stale"));
  return changes.length;
}

/** @type {(some: Shown[]) => void} */
function ignoreAll(some) {
  const ignores = some.map(({ start, end }) => ({ start, end }));
  history.take({ label: ["step_ignore", some[0].original], ignores });
}

/** @type {Record<string, (finding: Shown, rank: number) => unknown>} */
const ACTIONS = {
  accept({ stale, changes, original, proposals }, rank) {
    if (stale) return toast(say("stale"));
    if (!changes[rank]) return;
    history.take({ label: ["step_accept", original, proposals[rank]], changes: [changes[rank]] });
  },
  acceptAlike: (finding) => acceptAll(findings.alike(finding)),
  ignore: (finding) => ignoreAll([finding]),
  ignoreAlike: (finding) => ignoreAll(findings.alike(finding)),
  protect: ({ word }) => word && served.protect(word, true),
  widen({ word }) {
    if (word) offerWord(editor.selectedText().includes(word) ? editor.selectedText() : word);
  },
};

/** @type {(action: string, rank?: number) => void} */
const act = (action, rank = 0) => settle((finding) => ACTIONS[action](finding, rank));

function backToText() {
  editor.putCaret(chosen()?.end ?? editor.caret());
  editor.focus();
}

/** What a key does in the list, if anything. Enter accepts only a card that has the focus. */
/** @type {(event: KeyboardEvent) => (() => void) | undefined} */
function actionOfKey({ key, target, shiftKey, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return undefined;
  if (/^[1-9]$/.test(key)) return () => act("accept", Number(key) - 1);
  if (key === "Enter" && !target?.closest("button")) {
    if (!target?.closest(".chosen")) return () => goTo(chosen() ?? findings.shown()[0]);
    return () => act(shiftKey ? "acceptAlike" : "accept");
  }
  return {
    arrowdown: () => step(1),
    arrowup: () => step(-1),
    escape: backToText,
    i: () => act(shiftKey ? "ignoreAlike" : "ignore"),
    p: () => act("protect"),
  }[key.toLowerCase()];
}

list.addEventListener("keydown", (event) => {
  const action = !event.defaultPrevented && actionOfKey(event);
  if (!action) return;
  event.preventDefault();
  action();
});

list.addEventListener("click", ({ target }) => {
  const { action, rank } = target?.closest("button")?.dataset ?? {};
  if (action) act(action, Number(rank));
  else goTo(findings.shown()[[...list.children].indexOf(target?.closest("li") ?? list)]);
});

byId("text").addEventListener("click", () => {
  const at = editor.caret();
  if (isShown()) choose(findings.shown().findLast(({ start, end }) => start <= at && at <= end));
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "F8" || event.isComposing || !isShown()) return;
  event.preventDefault();
  step(event.shiftKey ? -1 : 1);
});

byId("accept-all").onclick = () => acceptAll();
byId("restore").onclick = ({ detail }) => {
  history.take({ label: ["step_restore"], releases: draft.ignored });
  if (!detail) list.focus(); // A key pressed the button, which is now hidden.
};

on("undone", (span) => isShown() && choose(span));
