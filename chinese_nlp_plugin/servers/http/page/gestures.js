// Rules for every control. One gesture does one thing, and after a click the writer can go on
// typing.

import * as editor from "./editor.js";
import * as history from "./history.js";

// Where a second click, or a held key, would meet the next item.
const LISTS = "#findings, #accept-all, #words, #draft-list";
const CLICKABLE = "button, #findings li";

let isTouch = false;

const isField = (node) => node.matches("input[type=text]");

document.addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"));

document.addEventListener("mousedown", (event) => {
  const wouldTakeFocus = event.target.closest(`${CLICKABLE}, #findings`);
  if (wouldTakeFocus && !isTouch) event.preventDefault();
});

document.addEventListener(
  "click",
  (event) => {
    if (!event.target.closest(CLICKABLE)) return;
    if (event.detail > 1 && event.target.closest(LISTS)) {
      event.stopPropagation();
      return;
    }
    editor.settle();
    // A click made by a key has no detail. A phone would raise its keyboard.
    if (event.detail && !isTouch && !event.target.closest("form")) editor.focus();
  },
  { capture: true },
);

document.addEventListener(
  "keydown",
  (event) => {
    const { key, target, repeat, shiftKey, altKey, ctrlKey, metaKey } = event;
    if (event.isComposing || isField(target)) return;
    const letter = (ctrlKey || metaKey) && !altKey ? key?.toLowerCase() : null;
    if (letter === "z" || (letter === "y" && ctrlKey)) {
      event.preventDefault();
      (letter === "z" && !shiftKey ? history.undo : history.redo)();
    } else if (repeat && target.closest(LISTS) && !/^(Arrow|Tab|Page|F8)/.test(key)) {
      event.preventDefault();
    }
  },
  { capture: true },
);
