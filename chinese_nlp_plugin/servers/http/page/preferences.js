// The user's choices. They are read from the storage, so they are the same in every tab.

import { emit, on } from "./events.js";
import * as storage from "./storage.js";

/** @type {(name: string) => any} */
const stored = (name) => storage.read(`setting/${name}`);

/** @type {() => Omit<Preferences, "view">} */
const read = () => ({
  language: stored("language") ?? (navigator.language.startsWith("zh") ? "zh" : "en"),
  nested: stored("nested") ?? false,
  switches: stored("switches") ?? {},
  minConfidence: stored("minConfidence"),
});

export let preferences = read();

function update() {
  preferences = read();
  emit("settings");
}

/** Change a setting in every tab. Null goes back to the default. */
/** @type {(name: string, value: unknown) => void} */
export function prefer(name, value) {
  storage.write(`setting/${name}`, value);
  update();
}

on("replaced", (key) => {
  if (key.startsWith("setting/") && key !== "setting/view") update(); // A tab has its own view.
});
