// The panel of settings: the checks, how strict to be, and the protected words.

import { status, statusMessage } from "./checking.js";
import { byId, element, percent, showAll, showPanel } from "./dom.js";
import * as editor from "./editor.js";
import { emit } from "./events.js";
import * as history from "./history.js";
import { prefer, preferences } from "./preferences.js";
import { runningChecks, served } from "./served.js";
import { say } from "./strings.js";

const boxes = new Map(); // By the name of the check.

export function render() {
  const isDown = Boolean(status.failure) && status.state !== "refused" && status.state !== "busy";
  byId("not-running").textContent = isDown ? say("nothingRuns", statusMessage()) : "";
  byId("choices").hidden = isDown || !served;
  if (!served) return;
  byId("picker").accept = served.suffixes.join(",");
  renderChecks();
  const confidence = preferences.minConfidence ?? served.min_confidence;
  byId("confidence").value = confidence;
  byId("confidence-value").value = percent(confidence);
  byId("reset").disabled =
    preferences.minConfidence === null && !Object.keys(preferences.switches).length;
  const chips = served.words.map((word) => ({ word, key: preferences.language + word }));
  showAll(byId("words"), chips, ({ word }) => {
    const onclick = () => history.changeWord("delete", word);
    return element("button", { onclick, ariaLabel: say("unprotect", word) }, `${word} ×`);
  });
}

function renderChecks() {
  for (const value of served.known_checks.filter((check) => !boxes.has(check))) {
    boxes.set(value, element("input", { type: "checkbox", value }));
    byId("checks").append(element("label", {}, boxes.get(value), element("span", {})));
  }
  const running = runningChecks();
  for (const [name, box] of boxes) {
    box.nextSibling.textContent = say(`check_${name}`);
    box.checked = running.includes(name);
    // The last check cannot be switched off.
    box.disabled = !served.available_checks.includes(name) || (box.checked && running.length === 1);
  }
}

/** Open the field for a word to protect, with this one to start from. */
export function offerWord(word) {
  showPanel("settings", true);
  byId("new-word").value = word;
  byId("new-word").focus();
}

byId("checks").onchange = ({ target }) => {
  const { [target.value]: _, ...switches } = preferences.switches;
  if (target.checked !== served.checks.includes(target.value))
    switches[target.value] = target.checked;
  prefer("switches", switches);
  emit("settings");
};

byId("confidence").oninput = ({ target }) => {
  prefer("minConfidence", target.valueAsNumber);
  emit("settings");
};

byId("reset").onclick = () => {
  prefer("switches", null);
  prefer("minConfidence", null);
  emit("settings");
};

byId("add-word").onsubmit = async (event) => {
  event.preventDefault();
  const word = byId("new-word").value.trim();
  if (word && (await history.changeWord("add", word))) byId("new-word").value = "";
};

byId("new-word").onkeydown = ({ key, isComposing }) => {
  if (key === "Escape" && !isComposing) editor.focus();
};

byId("show-settings").onclick = () => showPanel("settings");
