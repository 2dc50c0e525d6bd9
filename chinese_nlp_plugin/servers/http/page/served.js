// What the server runs: its defaults, limits and protected words, and the user's choices over them.

import { explain } from "./causes.js";
import { toast } from "./dom.js";
import { emit } from "./events.js";
import { prefer, preferences } from "./preferences.js";
import { ask } from "./server.js";
import { newId } from "./store.js";
import { learn, say } from "./strings.js";

/** The server's last word on its settings. It is undefined until the server has answered. */
/** @type {Served} */
export let served;

export async function loadServed() {
  served = await ask("settings");
  learn(served.labels);
}

/** The names of the checks that the server runs for this page. */
export function runningChecks() {
  const { available_checks, checks } = served;
  const on = available_checks.filter((name) => preferences.switches[name] ?? checks.includes(name));
  return on.length ? on : checks;
}

/** The fields by which a request asks for the user's choices. */
export function choices() {
  const { switches, minConfidence, language } = preferences;
  return { switches, min_confidence: minConfidence, language };
}

/** Protect a word, or stop protecting it, in every tab. Returns whether the server did. */
/** @type {(word: string, isProtected: boolean) => Promise<boolean>} */
export async function protect(word, isProtected) {
  try {
    await ask("protect", { word, protected: isProtected });
  } catch (failure) {
    toast(say(isProtected ? "notProtected" : "notUnprotected", word, explain(failure)));
    return false;
  }
  if (isProtected) emit("protected", word);
  prefer("wordsChanged", newId()); // The words are the server's, so this only tells the tabs.
  const undo = { label: say("undo"), action: () => protect(word, !isProtected) };
  toast(say(isProtected ? "protected" : "unprotected", word), undo);
  return true;
}

// The user may have been away to change the config, or to protect a word in an editor.
window.addEventListener("focus", async () => {
  const before = served?.stamp;
  await loadServed().catch(() => {}); // The next check says what is wrong.
  if (before && before !== served.stamp) emit("settings");
});
