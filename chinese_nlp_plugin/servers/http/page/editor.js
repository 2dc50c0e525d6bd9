// The text. People type in a plain textarea, so that the input method and the caret are the
// browser's own. What they type becomes a step of the history, or is refused and taken out again.

import * as backdrop from "./backdrop.js";
import { byId, toast } from "./dom.js";
import { draft, fitted } from "./draft.js";
import { emit, on } from "./events.js";
import * as history from "./history.js";
import { difference, moved, movedCaret } from "./spans.js";
import { say } from "./strings.js";

const area = byId("text");
const KEYSTROKES = ["insertText", "deleteContentBackward"];

/** While it is, the textarea holds letters that are not yet part of the draft. */
export let isComposing = false;
let selected = null; // The selection just before the input under way.

const selection = () => ({ start: area.selectionStart, end: area.selectionEnd });

export const caret = () => area.selectionStart;
export const selectedText = () => area.value.slice(area.selectionStart, area.selectionEnd);
export const putCaret = (offset) => area.setSelectionRange(offset, offset);
export const focus = () => area.focus({ preventScroll: true });

/** What the writer did to the draft. All of a selection is replaced, even by the same words. */
function typedChange() {
  const [before, after] = [draft.text, area.value];
  if (selected && selected.start < selected.end) {
    const [head, tail] = [before.slice(0, selected.start), before.slice(selected.end)];
    if (
      after.length >= head.length + tail.length &&
      after.startsWith(head) &&
      after.endsWith(tail)
    ) {
      const inserted = after.slice(head.length, after.length - tail.length);
      return {
        start: selected.start,
        removed: before.slice(selected.start, selected.end),
        inserted,
      };
    }
  }
  return difference(before, after, area.selectionEnd);
}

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
export function draw(marks) {
  backdrop.draw(area.value, isComposing ? moved(marks, [typedChange()]) : marks);
}

/** Returns whether the browser did. */
export function copy() {
  const [focused, { start, end }] = [document.activeElement, selection()];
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
  if (!isComposing) selected = selection();
  command?.();
});
area.addEventListener("input", ({ inputType, data }) => {
  if (isComposing) emit("composing");
  else commit(KEYSTROKES.includes(inputType) && (data?.length ?? 0) <= 2);
});
area.addEventListener("compositionstart", () => {
  selected = selection();
  isComposing = true;
  emit("composing");
});
area.addEventListener("compositionend", endComposition);

on("draft", () => {
  area.value = draft.text;
  putCaret(0);
  byId("scroller").scrollTop = 0;
});
on("step", (changes) => {
  if (!changes.length || area.value === draft.text) return;
  const at = movedCaret(area.selectionEnd, changes);
  area.value = draft.text;
  putCaret(at);
});
on("undone", (span) => {
  if (!span) return;
  putCaret(span.end);
  backdrop.reveal(span.start);
});
