// The choice of checks, how strict to be, and the protected words.
// A change is announced by a "settings" event on the document.

import { byId, element, percent, toast } from "./dom.js";
import { draft, keepDraft } from "./draft.js";
import * as server from "./server.js";
import { learn, say } from "./strings.js";

const boxes = new Map(); // By the name of the check.

/** The server's defaults, limits and protected words. Null until it has answered. */
export let served = null;

export async function loadSettings() {
  served = await server.settings();
  learn(served.labels);
  for (const value of served.known_checks.filter((check) => !boxes.has(check))) {
    boxes.set(value, element("input", { type: "checkbox", value }));
    byId("checks").append(element("label", {}, boxes.get(value), element("span", {})));
  }
  byId("picker").accept = served.suffixes.join(",");
  if (draft.checks?.some((check) => !served.available_checks.includes(check))) draft.checks = null;
  renderSettings();
}

export function renderSettings() {
  if (!served) return;
  for (const box of boxes.values()) {
    box.nextSibling.textContent = say(`check_${box.value}`);
    box.checked = (draft.checks ?? served.checks).includes(box.value);
    box.disabled = !served.available_checks.includes(box.value);
  }
  const confidence = draft.minConfidence ?? served.min_confidence;
  byId("confidence").value = confidence;
  byId("confidence-value").value = percent(confidence);
  const chips = served.words.map((word) => {
    const onclick = () => changeWord("delete", word);
    return element("button", { onclick, ariaLabel: say("unprotect", word) }, `${word} ×`);
  });
  byId("words").replaceChildren(...(chips.length ? chips : [say("noWords")]));
}

function announce() {
  keepDraft();
  renderSettings();
  document.dispatchEvent(new Event("settings"));
}

async function changeWord(action, word) {
  try {
    await server.changeWord(action, word);
    await loadSettings();
    if (action === "add") toast(say("protected", word));
  } catch (failure) {
    toast(say(failure.state, failure.message));
  }
  announce();
}

export const protect = (word) => changeWord("add", word);

byId("checks").onchange = () => {
  const checks = [...boxes.values()].filter((box) => box.checked).map((box) => box.value);
  if (checks.length) draft.checks = checks; // The last check cannot be switched off.
  announce();
};

byId("confidence").oninput = ({ target }) => {
  draft.minConfidence = target.valueAsNumber;
  announce();
};

byId("show-settings").onclick = ({ target }) => {
  const opens = byId("settings").hidden;
  byId("settings").hidden = !opens;
  target.ariaExpanded = opens;
  if (opens) byId("settings").scrollIntoView({ block: "nearest" });
};
