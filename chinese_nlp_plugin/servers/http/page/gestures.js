// Rules for every control. One gesture does one thing, and after a click the writer can go on
// typing.

import * as editor from "./editor.js";
import * as history from "./history.js";

// Where a second click, or a held key, would meet the next item.
const LISTS = ".list, #accept-all, #toast";
const CLICKABLE = "button, #findings li";

let isTouch = false;

document.addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"));

document.addEventListener("mousedown", (event) => {
  if (event.target?.closest(`${CLICKABLE}, .list`) && !isTouch) event.preventDefault();
});

/** @type {(event: MouseEvent) => void} */
function beforeClick(event) {
  const control = event.target?.closest(CLICKABLE);
  if (!control) return;
  if (control.ariaDisabled === "true" || (event.detail > 1 && control.closest(LISTS))) {
    return event.stopPropagation();
  }
  editor.settle();
  // A click made by a key has no detail. A phone would raise its keyboard.
  if (event.detail && !isTouch && !control.closest("form")) editor.focus();
}

/** @type {(event: KeyboardEvent) => void} */
function beforeKey(event) {
  const { key, target, repeat, shiftKey, altKey, ctrlKey, metaKey } = event;
  if (event.isComposing || target?.closest("input[type=text]")) return;
  const letter = (ctrlKey || metaKey) && !altKey ? key?.toLowerCase() : null;
  if (letter === "z" || (letter === "y" && ctrlKey)) {
    event.preventDefault();
    (letter === "z" && !shiftKey ? history.undo : history.redo)();
  } else if (repeat && target?.closest(LISTS) && !/^(Arrow|Tab|Page|F8)/.test(key)) {
    event.preventDefault();
  }
}

document.addEventListener("click", beforeClick, { capture: true });
document.addEventListener("keydown", beforeKey, { capture: true });
