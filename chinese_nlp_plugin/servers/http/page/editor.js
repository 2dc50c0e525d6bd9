// The text and its marks. People type in a plain textarea, so that the input method, the caret
// and undo are the browser's own. Marks are drawn on a copy of the text that lies behind it.
// Offsets count UTF-16 units, as JavaScript's strings do.

import { byId, element, showAll } from "./dom.js";

const area = byId("text");
const backdrop = byId("backdrop");

/** The stretch in which two texts differ: `before[start:end]` became `after[start:newEnd]`. */
export function difference(before, after) {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let tail = 0;
  while (tail < shorter - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { start, end: before.length - tail, newEnd: after.length - tail };
}

/** The spans that a change left whole, at their new places. */
export function moved(spans, change) {
  const shift = change.newEnd - change.end;
  const before = spans.filter((span) => span.end <= change.start);
  const after = spans.filter((span) => span.end > change.start && span.start >= change.end);
  return before.concat(
    after.map((span) => ({ ...span, start: span.start + shift, end: span.end + shift })),
  );
}

/** Draw marks `{start, end, className, label?, hue?}`, given in order, outer before inner. */
export function draw(marks) {
  const lines = [];
  let start = 0;
  let next = 0;
  let open = [];
  for (const text of area.value.split("\n")) {
    const end = start + text.length;
    while (next < marks.length && marks[next].start <= end) open.push(marks[next++]);
    const inLine = open.map((mark) => ({
      className: mark.className,
      label: mark.label,
      hue: mark.hue,
      start: Math.max(mark.start - start, 0),
      end: Math.min(mark.end, end) - start,
    }));
    lines.push({ text, marks: inLine, key: JSON.stringify(inLine) + text });
    start = end + 1;
    open = open.filter((mark) => mark.end > start);
  }
  showAll(backdrop, lines, buildLine);
}

function buildLine({ text, marks }) {
  const line = element("div");
  const stack = [{ node: line, end: text.length }];
  let position = 0;
  const fillTo = (end) => {
    if (end > position) stack.at(-1).node.append(text.slice(position, end));
    position = Math.max(position, end);
  };
  const close = () => {
    fillTo(stack.at(-1).end);
    stack.pop();
  };
  for (const mark of marks) {
    while (stack.length > 1 && stack.at(-1).end <= mark.start) close();
    fillTo(mark.start);
    const node = element("mark", { className: mark.className });
    if (mark.label) {
      node.dataset.label = mark.label;
      node.style.setProperty("--hue", mark.hue);
    }
    stack.at(-1).node.append(node);
    stack.push({ node, end: mark.end });
  }
  while (stack.length) close();
  return line;
}

/** Scroll the chosen mark into view. */
export function reveal() {
  backdrop.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
}

/** Whether the change under way is the page's own. One "input" event follows the whole of it. */
export let isScripted = false;

/** Run editing commands in the textarea, without scrolling it or raising a phone's keyboard. */
function inTextarea(action) {
  const focused = document.activeElement;
  const before = area.value;
  const { scrollTop } = byId("scroller");
  if (focused !== area) area.inputMode = "none";
  area.focus({ preventScroll: true });
  isScripted = true;
  action();
  isScripted = false;
  if (area.value !== before) area.dispatchEvent(new Event("input"));
  if (focused !== area) {
    area.blur();
    focused.focus({ preventScroll: true });
    area.inputMode = "text";
  }
  byId("scroller").scrollTop = scrollTop;
}

/** Make replacements `{start, end, text}`, given in order, as one step of undo. */
export function replace(replacements) {
  if (!replacements.length) return;
  const { value } = area;
  let position = replacements[0].start;
  let inserted = "";
  for (const { start, end, text } of replacements) {
    inserted += value.slice(position, start) + text;
    position = end;
  }
  inTextarea(() => overwrite(replacements[0].start, position, inserted));
}

// execCommand is the only way to change a textarea that keeps its history.
function overwrite(start, end, text) {
  const before = area.value;
  area.setSelectionRange(start, end);
  if (text.includes("\n")) {
    // Chromium takes seconds to insert a long text line by line, and none to insert it as HTML.
    document.execCommand("insertHTML", false, text.replaceAll("&", "&amp;").replaceAll("<", "&lt;"));
    if (area.value === before.slice(0, start) + text + before.slice(end)) return;
    if (area.value !== before) document.execCommand("undo");
    area.setSelectionRange(start, end);
  }
  document.execCommand(text ? "insertText" : "delete", false, text);
}

export function undo() {
  inTextarea(() => document.execCommand("undo"));
}

export function copy() {
  const { selectionStart, selectionEnd } = area;
  inTextarea(() => {
    area.select();
    document.execCommand("copy"); // navigator.clipboard is missing on plain HTTP, off loopback.
    area.setSelectionRange(selectionStart, selectionEnd);
  });
}
