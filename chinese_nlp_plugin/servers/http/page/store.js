// The drafts, which all tabs share. Two rules keep every text:
//
// - Only the tab that made a draft can change it, and only until the draft is sealed, which is for
//   good. Any other change goes into a copy. A draft is sealed as soon as another tab shows it.
// - Only `remove`, the user's Delete, removes a draft.

import { emit } from "./events.js";
import { applied, inverse } from "./spans.js";
import * as storage from "./storage.js";

const VERSION = 1;
const THIS_TAB = "chinese-nlp/this-tab";
const THIS_DRAFT = "chinese-nlp/this-draft";

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

// The tab's id is stored only during a reload, or a duplicate of the tab would inherit it.
const tab = storage.readJson("sessionStorage", THIS_TAB) ?? newId();
storage.writeJson("sessionStorage", THIS_TAB, null);
window.addEventListener("pageshow", () => storage.writeJson("sessionStorage", THIS_TAB, null));
window.addEventListener("pagehide", () => storage.writeJson("sessionStorage", THIS_TAB, tab));

/** @type {(fields?: Partial<Draft>) => Draft} */
export function newDraft(fields) {
  const blank = { text: "", file: null, editable: null, ignored: [], history: [], undone: [] };
  return { version: VERSION, id: newId(), changed: Date.now(), ...blank, ...fields };
}

/** @type {(id: string) => Draft | null} */
export function load(id) {
  const stored = storage.read(`draft/${id}`);
  if (stored?.version !== VERSION || typeof stored.text !== "string") return null;
  const draft = newDraft(stored);
  // Release 3 also recorded protecting a word, and leaving one draft for another.
  draft.history = draft.history.filter((step) => !("word" in step || "from" in step));
  return draft;
}

/** Every draft, the latest first. */
export function all() {
  const drafts = storage.keys("draft/").flatMap((key) => load(key.slice("draft/".length)) ?? []);
  return drafts.sort((one, other) => other.changed - one.changed);
}

/** The draft that this tab showed last. A new tab gets the one that was last written or opened. */
export const resumed = () =>
  load(storage.readJson("sessionStorage", THIS_DRAFT) ?? storage.read("latest")) ?? newDraft();

/** @type {(draft: Draft) => boolean} */
export const canChange = (draft) => storage.read(`writer/${draft.id}`) === tab;

/** @type {(draft: Draft) => void} */
export const seal = (draft) => storage.write(`writer/${draft.id}`, null);

/** Record that this tab shows the draft. */
/** @type {(draft: Draft) => void} */
export function claim(draft) {
  if (!canChange(draft)) seal(draft);
  storage.writeJson("sessionStorage", THIS_DRAFT, draft.id);
}

/** @type {(draft: Draft) => void} */
export const makeLatest = (draft) => storage.write("latest", draft.id);

/** Returns whether the browser has kept the draft, if need be without what Undo takes back. */
/** @type {(draft: Draft) => boolean} */
export const put = (draft) => storage.write(`draft/${draft.id}`, draft, { ...draft, history: [] });

/** Store this tab's draft. It gets a new id if it has to become a copy. */
/** @type {(draft: Draft) => void} */
export function save(draft) {
  if (!canChange(draft)) {
    draft.id = newId();
    storage.write(`writer/${draft.id}`, tab);
    claim(draft);
  }
  draft.changed = Date.now();
  put(draft);
  makeLatest(draft);
}

/** The draft without the steps by which Undo or Redo would reach, or pass, the deleted text. */
/** @type {(deleted: string, draft: Draft) => Draft} */
function without(deleted, draft) {
  /** @type {(steps: Step[], direction: typeof inverse) => Step[]} */
  const cut = (steps, direction) => {
    let { text } = draft;
    const index = steps.findLastIndex(({ changes = [] }) => {
      text = applied(text, direction(changes));
      return text === deleted;
    });
    return steps.slice(index + 1);
  };
  return { ...draft, history: cut(draft.history, inverse), undone: cut(draft.undone, Array.from) };
}

/** Delete a draft: from the list, from every tab, and from the histories of its copies. */
/** @type {(draft: Draft) => void} */
export function remove(draft) {
  seal(draft);
  storage.write(`draft/${draft.id}`, null);
  emit("replaced", `draft/${draft.id}`);
  const others = all();
  for (const other of draft.text ? others : []) {
    const rest = without(draft.text, other);
    if (JSON.stringify(rest) === JSON.stringify(other)) continue;
    put(rest);
    emit("replaced", `draft/${other.id}`);
  }
  const fileId = draft.file?.id;
  if (fileId && !others.some(({ file }) => file?.id === fileId)) storage.removeFile(fileId);
  storage.retry();
}

export const isSafe = () => !storage.hasRefused("draft/");
