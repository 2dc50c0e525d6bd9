// The user's choices. Each has its own key, so a tab writes only the one that was changed in it.

import * as storage from "./storage.js";

const DEFAULTS = {
  language: navigator.language.startsWith("zh") ? "zh" : "en",
  view: "proofread",
  nested: false,
  switches: {}, // Checks that are on or off whatever the server's config says, by name.
  minConfidence: null, // null leaves the choice to the server.
};

export const preferences = {};
for (const [name, value] of Object.entries(DEFAULTS)) {
  preferences[name] = storage.read(`setting/${name}`) ?? value;
}

/** null goes back to the default. */
export function prefer(name, value) {
  preferences[name] = value ?? DEFAULTS[name];
  storage.write(`setting/${name}`, value);
}
