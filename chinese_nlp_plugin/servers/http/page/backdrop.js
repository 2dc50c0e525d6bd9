// The marks. They are drawn on a copy of the text that lies behind the textarea.

import { byId, element, showAll } from "./dom.js";

const backdrop = byId("backdrop");
const MARGIN = 60; // Pixels to keep around a place that is scrolled into view.

/** Draw marks `{start, end, className, label?, hue?}`, given in order, outer before inner. */
export function draw(source, marks) {
  const lines = [];
  let start = 0;
  let next = 0;
  let open = [];
  for (const text of source.split("\n")) {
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

/** The box of the character at `offset`, or of the last one in its line. */
function boxAt(offset) {
  let line = backdrop.firstElementChild;
  while (line.nextElementSibling && offset > line.textContent.length) {
    offset -= line.textContent.length + 1;
    line = line.nextElementSibling;
  }
  offset = Math.min(offset, line.textContent.length - 1);
  const nodes = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
  for (let node; (node = nodes.nextNode()); offset -= node.length) {
    if (offset >= node.length) continue;
    const range = new Range();
    range.setStart(node, offset);
    range.setEnd(node, offset + 1);
    return range.getBoundingClientRect();
  }
  return line.getBoundingClientRect();
}

/** Scroll a place of the text into view. */
export function reveal(offset) {
  const scroller = byId("scroller");
  const [box, frame] = [boxAt(offset), scroller.getBoundingClientRect()];
  if (box.top < frame.top + MARGIN) scroller.scrollTop += box.top - frame.top - MARGIN;
  else if (box.bottom > frame.bottom - MARGIN)
    scroller.scrollTop += box.bottom - frame.bottom + MARGIN;
}
