// The marks. They are drawn on a copy of the text that lies behind the textarea.

import { byId, element } from "./dom.js";

const backdrop = byId("backdrop");
const MARGIN = 60; // Pixels to keep around a place that is scrolled into view.

/** @type {{text: string, key: string}[]} */
let drawn = [];

/** Draw marks, which are given in order, outer before inner. Only changed lines are touched. */
/** @type {(source: string, marks: Mark[]) => void} */
export function draw(source, marks) {
  const lines = [];
  let start = 0;
  let next = 0;
  /** @type {Mark[]} */
  let open = [];
  for (const text of source.split("\n")) {
    const end = start + text.length;
    while (next < marks.length && marks[next].start <= end) open.push(marks[next++]);
    const inLine = open.map((mark) => ({
      ...mark,
      start: Math.max(mark.start - start, 0),
      end: Math.min(mark.end, end) - start,
    }));
    lines.push({ text, marks: inLine, key: inLine.length ? JSON.stringify(inLine) + text : text });
    start = end + 1;
    open = open.filter((mark) => mark.end > start);
  }
  // Lines come and go where the text first differs, so that those below keep their elements.
  let at = 0;
  while (at < drawn.length && drawn[at].text === lines[at]?.text) at++;
  const nodes = [...backdrop.children];
  const surplus = drawn.length - lines.length;
  for (const node of nodes.slice(at, at + Math.max(surplus, 0))) node.remove();
  for (const [index, line] of lines.entries()) {
    const old = index < at ? index : index + surplus;
    if (index >= at && old < at) backdrop.insertBefore(buildLine(line), nodes[at] ?? null);
    else if (drawn[old].key !== line.key) nodes[old].replaceWith(buildLine(line));
  }
  drawn = lines;
}

/** @type {(line: {text: string, marks: Mark[]}) => HTMLElement} */
function buildLine({ text, marks }) {
  const line = element("div");
  const stack = [{ node: line, end: text.length }];
  let position = 0;
  const inner = () => stack[stack.length - 1];
  /** @type {(end: number) => void} */
  const fillTo = (end) => {
    if (end > position) inner().node.append(text.slice(position, end));
    position = Math.max(position, end);
  };
  const close = () => {
    fillTo(inner().end);
    stack.pop();
  };
  for (const mark of marks) {
    while (stack.length > 1 && inner().end <= mark.start) close();
    fillTo(mark.start);
    const node = element("mark", mark.className);
    if (mark.label) {
      node.dataset.label = mark.label;
      node.style.cssText = `--hue: ${mark.hue}; --length: ${mark.end - mark.start}`;
    }
    inner().node.append(node);
    stack.push({ node, end: mark.end });
  }
  while (stack.length) close();
  return line;
}

/** The box of the character at `offset`, or of the last one in its line. */
/** @type {(offset: number) => DOMRect} */
function boxAt(offset) {
  let line = backdrop.children[0];
  while (line.nextElementSibling && offset > line.textContent.length) {
    offset -= line.textContent.length + 1;
    line = line.nextElementSibling;
  }
  offset = Math.min(offset, line.textContent.length - 1);
  const nodes = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode()) {
    const node = /** @type {Text} */ (nodes.currentNode);
    offset -= node.length;
    if (offset >= 0) continue;
    const range = new Range();
    range.setStart(node, node.length + offset);
    range.setEnd(node, node.length + offset + 1);
    return range.getBoundingClientRect();
  }
  return line.getBoundingClientRect();
}

/** Scroll a place of the text into view. */
/** @type {(offset: number) => void} */
export function reveal(offset) {
  const scroller = byId("scroller");
  const [box, frame] = [boxAt(offset), scroller.getBoundingClientRect()];
  if (box.top < frame.top + MARGIN) scroller.scrollTop += box.top - frame.top - MARGIN;
  else if (box.bottom > frame.bottom - MARGIN)
    scroller.scrollTop += box.bottom - frame.bottom + MARGIN;
}
