// What the server runs: its defaults, limits and protected words, and the user's choices over them.

import { explain } from "./causes.js";
import { toast } from "./dom.js";
import { emit } from "./events.js";
import { preferences } from "./preferences.js";
import * as server from "./server.js";
import { learn, say } from "./strings.js";

/** The server's last word on its settings. Null until it has answered. */
export let served = null;

export async function loadServed() {
  served = await server.settings();
  learn(served.labels);
}

/** The names of the checks that the server runs for this page. */
export function runningChecks() {
  const isOn = (name) => preferences.switches[name] ?? served.checks.includes(name);
  const running = served.available_checks.filter(isOn);
  return running.length ? running : served.checks;
}

/** The fields by which a request asks for the user's choices. */
export function choices() {
  const { switches, minConfidence, language } = preferences;
  return { switches, min_confidence: minConfidence, language };
}

/** Change the protected words. Returns "changed", "unchanged" or, having told the user, "failed". */
export async function sendWord(action, word) {
  try {
    const hasChanged = await server.changeWord(action, word);
    if (served) {
      served.words = served.words.filter((other) => other !== word);
      if (action === "add") served.words.push(word);
    }
    if (action === "add") emit("protected", word);
    emit("settings");
    return hasChanged ? "changed" : "unchanged";
  } catch (failure) {
    toast(say(action === "add" ? "notProtected" : "notUnprotected", word, explain(failure)));
    return "failed";
  }
}
