// The text. People type in a plain textarea, so that the input method and the caret are the
// browser's own. What they type becomes a step of the history, or is refused and taken out again.

import * as backdrop from "./backdrop.js";
import { byId, toast } from "./dom.js";
import { draft, fitted } from "./draft.js";
import { emit, on } from "./events.js";
import * as history from "./history.js";
import { applied, difference, moved, movedCaret } from "./spans.js";
import { say } from "./strings.js";

const area = byId("text");
const KEYSTROKES = ["insertText", "deleteContentBackward"];

/** While an input method is composing, the textarea holds letters that the draft does not. */
export let isComposing = false;
/** @type {Span | null} */
let selected = null; // The selection just before the input under way.

const selection = () => ({ start: area.selectionStart, end: area.selectionEnd });
const wasSelected = () => selected?.start !== selected?.end;

export const caret = () => area.selectionStart;
export const selectedText = () => area.value.slice(area.selectionStart, area.selectionEnd);
/** @type {(offset: number) => void} */
export const putCaret = (offset) => area.setSelectionRange(offset, offset);
export const focus = () => area.focus({ preventScroll: true });

/** Return what the writer did to the draft. All of a selection is replaced, even by its like. */
function typedChange() {
  const [before, after] = [draft.text, area.value];
  const { start, end } = selected ?? { start: 0, end: 0 };
  const inserted = after.slice(start, after.length - (before.length - end));
  const change = { start, removed: before.slice(start, end), inserted };
  if (start < end && applied(before, [change]) === after) return change;
  return difference(before, after, area.selectionEnd);
}

/** Note what is about to be replaced. A triple click takes a line's end too, which Word keeps. */
function noteSelection() {
  if (draft.editable && /^.+\n$/.test(selectedText())) area.selectionEnd--;
  selected = selection();
}

/** @type {(isKeystroke: boolean) => void} */
function commit(isKeystroke) {
  if (area.value === draft.text) return;
  const typed = typedChange();
  const change = fitted(typed);
  if (change) {
    history.type(change, isKeystroke);
  } else {
    area.value = draft.text;
    const { start, end } = selected ?? { start: typed.start, end: typed.start };
    area.setSelectionRange(start, end);
    toast(say(/\n/.test(typed.removed + typed.inserted) ? "keepParagraphs" : "notEditable"));
  }
  selected = null;
}

function endComposition() {
  isComposing = false;
  commit(false);
  emit("composing");
}

/** Take in any composition under way, so that the page itself can change the text. */
export function settle() {
  if (!isComposing) return;
  area.blur();
  focus();
  if (isComposing) endComposition();
}

/** Draw marks, whose offsets are the draft's, behind the text as it now stands. */
/** @type {(marks: Mark[]) => void} */
export function draw(marks) {
  backdrop.draw(area.value, isComposing ? moved(marks, [typedChange()]) : marks);
}

/** Copy the whole text, and return whether the browser allowed it. */
export function copy() {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const { start, end } = selection();
  area.inputMode = "none"; // Or a phone would raise its keyboard.
  focus();
  area.select();
  const isCopied = document.execCommand("copy"); // Plain HTTP has no navigator.clipboard.
  area.setSelectionRange(start, end);
  if (focused !== area) area.blur();
  focused.focus({ preventScroll: true });
  area.inputMode = "text";
  return isCopied;
}

area.addEventListener("beforeinput", (event) => {
  const command = { historyUndo: history.undo, historyRedo: history.redo }[event.inputType];
  // A drag deletes first, and its drop might then be refused.
  if (command || (draft.editable && /ByDrag|FromDrop/.test(event.inputType)))
    event.preventDefault();
  if (!isComposing) noteSelection();
  command?.();
});
area.addEventListener("input", ({ inputType, data }) => {
  if (isComposing) emit("composing");
  else commit(KEYSTROKES.includes(inputType) && (data?.length ?? 0) <= 2 && !wasSelected());
});
area.addEventListener("compositionstart", () => {
  noteSelection();
  isComposing = true;
  emit("composing");
});
area.addEventListener("compositionend", endComposition);

on("draft", () => {
  isComposing = false;
  area.value = draft.text;
  putCaret(0);
  byId("scroller").scrollTop = 0;
});
on("step", ({ changes = [] }) => {
  if (!changes.length || area.value === draft.text) return;
  const at = movedCaret(area.selectionEnd, changes);
  area.value = draft.text;
  putCaret(at);
});
on("undone", (span) => {
  putCaret(span.end);
  backdrop.reveal(span.start);
});
