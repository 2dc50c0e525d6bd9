// The panel of settings: the checks, how strict to be, and the protected words.

import { byId, element, enable, percent, showAll, showPanel } from "./dom.js";
import * as editor from "./editor.js";
import { check } from "./findings.js";
import { prefer, preferences } from "./preferences.js";
import { protect, runningChecks, served } from "./served.js";
import { say } from "./strings.js";

export function render() {
  const isDown = Boolean(check.failure) && !["refused", "busy"].includes(check.state);
  byId("not-running").textContent = isDown ? say("nothingRuns", check.message) : "";
  byId("choices").hidden = isDown || !served;
  if (!served) return;
  byId("picker").accept = served.suffixes.join(",");
  renderChecks();
  const { minConfidence, switches } = preferences;
  byId("confidence").valueAsNumber = minConfidence ?? served.min_confidence;
  byId("confidence-value").textContent = percent(minConfidence ?? served.min_confidence);
  enable(byId("reset"), minConfidence !== null || Object.keys(switches).length);
  const words = [...new Set(served.words)].map((key) => ({ key }));
  showAll(byId("words"), "button", words, (button, { key }) => {
    Object.assign(button, { textContent: `${key} ×`, ariaLabel: say("unprotect", key) });
    button.onclick = () => protect(key, false);
  });
}

function renderChecks() {
  const running = runningChecks();
  const boxes = served.known_checks.map((key) => {
    const checked = running.includes(key);
    const isLast = checked && running.length === 1;
    return { key, checked, disabled: isLast || !served.available_checks.includes(key) };
  });
  showAll(byId("checks"), "label", boxes, (label, { key, ...state }) => {
    if (!label.firstChild) label.append(element("input"), element("span"));
    const [box, name] = label.children;
    const onchange = () => switchCheck(key, !state.checked);
    Object.assign(box, { type: "checkbox", value: key, onchange, ...state });
    name.textContent = say(`check_${key}`);
  });
}

/** @type {(name: string, isOn: boolean) => void} */
function switchCheck(name, isOn) {
  const { [name]: _, ...switches } = preferences.switches;
  if (isOn !== served.checks.includes(name)) switches[name] = isOn;
  prefer("switches", switches);
}

/** Open the field for a word to protect, with this one to start from. */
/** @type {(word: string) => void} */
export function offerWord(word) {
  showPanel("settings", true);
  byId("new-word").value = word;
  byId("new-word").focus();
}

byId("confidence").oninput = () => prefer("minConfidence", byId("confidence").valueAsNumber);

byId("reset").onclick = () => {
  prefer("switches", null);
  prefer("minConfidence", null);
};

byId("add-word").onsubmit = async (event) => {
  event.preventDefault();
  const word = byId("new-word").value.trim();
  if (word && (await protect(word, true))) byId("new-word").value = "";
};

byId("new-word").onkeydown = ({ key, isComposing }) => {
  if (key === "Escape" && !isComposing) editor.focus();
};

byId("show-settings").onclick = () => showPanel("settings");
