// The one store of drafts, which all tabs share. Each draft has its own key, and stays until the
// user deletes it. A tab never writes over a draft that another has open or has changed: its own
// changes go into a copy.
//
// A draft is `{version, id, revision, changed, text, file, editable, ignored, history}`:
//   changed   when its last change was made
//   file      null, or `{id, name, kind}`; the bytes are stored apart, by that id
//   editable  null, or the ranges `[start, end]` within which the file can take changes
//   ignored   the spans `{start, end}` whose findings are ignored
//   history   the steps that Undo takes back, the latest last

import * as storage from "./storage.js";

const VERSION = 1;
const THIS_DRAFT = "chinese-nlp/this-draft"; // In the tab's own storage.

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

const tab = newId();
let held = null; // The id of the draft that this tab has open.

export function newDraft(fields) {
  const blank = { text: "", file: null, editable: null, ignored: [], history: [] };
  return {
    version: VERSION,
    id: newId(),
    revision: null,
    changed: Date.now(),
    ...blank,
    ...fields,
  };
}

/** Whether it has nothing of the writer's, not even in its history. */
export const isBlank = (draft) =>
  !draft.text && !draft.file && !draft.history.some((step) => step.changes?.length);

/** The stored draft, or null. */
export function load(id) {
  const draft = storage.read(`draft/${id}`);
  return draft?.version === VERSION && typeof draft.text === "string" ? draft : null;
}

/** Every draft, the latest first. */
export function all() {
  const drafts = storage.keys("draft/").map((key) => load(key.slice("draft/".length)));
  return drafts.filter(Boolean).sort((one, other) => other.changed - one.changed);
}

/** This tab's own draft. A new tab starts from the one that was last written or opened. */
export function resumed() {
  const own = load(storage.readJson("sessionStorage", THIS_DRAFT));
  return own ?? load(storage.read("latest")) ?? newDraft();
}

const isFree = (id) => [null, tab].includes(storage.read(`holder/${id}`));

function release() {
  if (held && isFree(held)) storage.write(`holder/${held}`, null);
  held = null;
}

/** Make it this tab's draft. */
export function hold(draft) {
  if (held !== draft.id) release();
  held = draft.id;
  if (draft.revision && isFree(held)) storage.write(`holder/${held}`, tab);
  storage.writeJson("sessionStorage", THIS_DRAFT, held);
}

export const makeLatest = (draft) => storage.write("latest", draft.id);

/** Store it as it is. Returns whether the browser has kept it, if need be without its history. */
export function put(draft) {
  draft.revision = newId();
  return storage.write(`draft/${draft.id}`, draft, { ...draft, history: [] });
}

const isOurs = (draft) =>
  isFree(draft.id) && (load(draft.id)?.revision ?? draft.revision) === draft.revision;

/** Store a change to this tab's draft, which gets a new id if it has to become a copy. */
export function save(draft) {
  if (!isOurs(draft)) draft.id = newId();
  draft.changed = Date.now();
  put(draft);
  hold(draft);
  makeLatest(draft);
}

/** Delete a draft, and its file unless a copy needs it. */
export function remove(draft) {
  storage.write(`draft/${draft.id}`, null);
  storage.write(`holder/${draft.id}`, null);
  if (draft.file && !all().some(({ file }) => file?.id === draft.file.id)) {
    storage.removeFile(draft.file.id);
  }
  storage.retry();
}

/** Leave a draft for another, and return its id. A blank one is not kept. */
export function leave(draft) {
  const stored = load(draft.id);
  if (isBlank(draft)) {
    if (isOurs(draft)) remove(draft);
  } else if (stored?.revision !== draft.revision) {
    draft.id = newId(); // Another tab has changed or deleted it, but the writer saw this text.
    put(draft);
  }
  return draft.id;
}

export const isSafe = () => !storage.hasRefused("draft/");

window.addEventListener("pagehide", release);
