// What survives a reload. It stays in this browser.

import { toast } from "./dom.js";
import { say } from "./strings.js";

const KEY = "chinese-nlp";

export const draft = {
  text: "",
  fileId: null,
  ignored: [],
  language: navigator.language.startsWith("zh") ? "zh" : "en",
  view: "proofread",
  nested: false,
  checks: null, // null leaves the choice to the server.
  minConfidence: null,
};

// A tab keeps its own draft. A new tab starts from the latest one.
try {
  Object.assign(draft, JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY)));
} catch {
  // Storage is switched off or damaged: start afresh.
}

export function keepDraft() {
  try {
    const json = JSON.stringify(draft);
    sessionStorage.setItem(KEY, json);
    localStorage.setItem(KEY, json);
  } catch {
    toast(say("notKept"));
  }
}

function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

// The open file is too large for localStorage.
async function fileStore() {
  const opening = indexedDB.open(KEY);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  return (await settled(opening)).transaction("files", "readwrite").objectStore("files");
}

/** Keep the open file `{id, name, data}`, or forget it if `file` is null. */
export async function keepFile(file) {
  try {
    await settled((await fileStore()).put(file, "open"));
  } catch {
    toast(say("notKept"));
  }
}

/** The file that the draft came from, or null. */
export async function keptFile() {
  try {
    const file = await settled((await fileStore()).get("open"));
    return file && file.id === draft.fileId ? file : null;
  } catch {
    return null;
  }
}
