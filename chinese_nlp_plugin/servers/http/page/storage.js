// The browser's storage, which may be full or switched off. What it refuses stays in memory.

import { emit } from "./events.js";

const NAME = "chinese-nlp";
const PREFIX = `${NAME}/`;

const unkept = new Map(); // By key.
const unkeptFiles = new Map(); // By id.

/** Whether the browser has refused any file, or any value whose key has this prefix. */
/** @type {(prefix: string) => boolean} */
export const hasRefused = (prefix) =>
  unkeptFiles.size > 0 || [...unkept.keys()].some((key) => key.startsWith(prefix));

/** @type {(area: "localStorage" | "sessionStorage", key: string) => any} */
export function readJson(area, key) {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Set a key or, with a null value, remove it. Returns whether that succeeded. */
/** @type {(area: "localStorage" | "sessionStorage", key: string, value: unknown) => boolean} */
export function writeJson(area, key, value) {
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @type {(key: string) => any} */
export const read = (key) =>
  unkept.has(key) ? structuredClone(unkept.get(key)) : readJson("localStorage", PREFIX + key);

/** Keep the value, or else the first of the `smaller` ones that fits. Returns whether any did. */
/** @type {(key: string, value: unknown, ...smaller: unknown[]) => boolean} */
export function write(key, value, ...smaller) {
  const isKept = [value, ...smaller].some((each) => writeJson("localStorage", PREFIX + key, each));
  if (isKept || value === null) unkept.delete(key);
  else unkept.set(key, structuredClone(value));
  emit("stored");
  return isKept;
}

/** @type {(prefix: string) => string[]} */
export function keys(prefix) {
  const all = new Set(unkept.keys());
  try {
    for (const key of Object.keys(localStorage)) all.add(key.replace(PREFIX, ""));
  } catch {
    // It is switched off.
  }
  return [...all].filter((key) => key.startsWith(prefix));
}

/** Write again what was refused, once there may be room. */
export function retry() {
  for (const [key, value] of [...unkept]) write(key, value);
  for (const [id, file] of [...unkeptFiles]) writeFile(id, file);
}

// Files are too large for localStorage.
/** @type {(mode: IDBTransactionMode, act: (files: IDBObjectStore) => IDBRequest) => Promise<any>} */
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

/** @type {(id: string) => Promise<StoredFile | undefined>} */
export async function readFile(id) {
  return unkeptFiles.get(id) ?? inFileStore("readonly", (files) => files.get(id)).catch(() => {});
}

/** Returns whether the browser has kept the file. */
/** @type {(id: string, file: StoredFile) => Promise<boolean>} */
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

/** @type {(id: string) => Promise<void>} */
export async function removeFile(id) {
  unkeptFiles.delete(id);
  await inFileStore("readwrite", (files) => files.delete(id)).catch(() => {});
  emit("stored");
}

window.addEventListener("storage", ({ key, newValue }) => {
  if (newValue === null) retry();
  if (key?.startsWith(PREFIX)) emit("replaced", key.slice(PREFIX.length));
});
