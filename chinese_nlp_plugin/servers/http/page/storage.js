// The browser's storage, which may be full or switched off. What it refuses stays in memory.

import { emit } from "./events.js";

const NAME = "chinese-nlp";
const PREFIX = `${NAME}/`;

const unkept = new Map(); // By key.
const unkeptFiles = new Map(); // By id.

/** Whether the browser has refused any value whose key starts so, or any file. */
export const hasRefused = (prefix) =>
  unkeptFiles.size > 0 || [...unkept.keys()].some((key) => key.startsWith(prefix));

/** The value of a key of "localStorage" or "sessionStorage", or null. */
export function readJson(area, key) {
  try {
    return JSON.parse(window[area].getItem(key));
  } catch {
    return null;
  }
}

/** Set a key or, with a null value, remove it. Returns whether that succeeded. */
export function writeJson(area, key, value) {
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const read = (key) =>
  unkept.has(key) ? structuredClone(unkept.get(key)) : readJson("localStorage", PREFIX + key);

/** Keep the value, or else the first of the `smaller` ones that fits. Returns whether any did. */
export function write(key, value, ...smaller) {
  const isKept = [value, ...smaller].some((each) => writeJson("localStorage", PREFIX + key, each));
  if (isKept || value === null) unkept.delete(key);
  else unkept.set(key, structuredClone(value));
  emit("stored");
  return isKept;
}

export function keys(prefix) {
  let kept = [];
  try {
    kept = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    // It is switched off.
  }
  const all = new Set([...kept.map((key) => key.slice(PREFIX.length)), ...unkept.keys()]);
  return [...all].filter((key) => key.startsWith(prefix));
}

/** Try again what was refused, once there may be room. */
export function retry() {
  for (const [key, value] of [...unkept]) write(key, value);
  for (const [id, file] of [...unkeptFiles]) writeFile(id, file);
}

// Files are too large for localStorage.
async function inFileStore(mode, action) {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await new Promise((resolve, reject) => {
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = database.transaction("files", mode);
  const request = action(transaction.objectStore("files"));
  database.close();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error); // A full disk shows only here.
  });
}

/** The file `{id, name, data}`, with its bytes in base64, or undefined. */
export async function readFile(id) {
  return unkeptFiles.get(id) ?? inFileStore("readonly", (files) => files.get(id)).catch(() => {});
}

/** Returns whether the browser has kept it. */
export async function writeFile(id, file) {
  try {
    await inFileStore("readwrite", (files) => files.put(file, id));
    unkeptFiles.delete(id);
  } catch {
    unkeptFiles.set(id, file);
  }
  emit("stored");
  return !unkeptFiles.has(id);
}

export async function removeFile(id) {
  unkeptFiles.delete(id);
  await inFileStore("readwrite", (files) => files.delete(id)).catch(() => {});
  emit("stored");
}
