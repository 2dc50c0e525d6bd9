// Taking over what release 2 stored: one record of a draft and the settings, in localStorage and
// in each tab's sessionStorage, and one file. A record is removed only once its copy is stored.

import { prefer } from "./preferences.js";
import * as storage from "./storage.js";
import * as store from "./store.js";

const KEY = "chinese-nlp";
const FILE_KEY = "open";
const CHECKS = ["spelling", "slips", "punctuation", "names"]; // All that release 2 had.
const CONTEXT = 8;
const WORD_FILE = /\.do[ct][xm]$/i;

/** Release 2 knew an ignored finding by its words, and those on either side. */
/** @type {(record: OldRecord) => Span[]} */
function ignoredSpans({ text, ignored = [] }) {
  const spans = [];
  for (const { before, original, after } of ignored.filter((place) => place.original)) {
    for (
      let start = text.indexOf(original);
      start >= 0;
      start = text.indexOf(original, start + 1)
    ) {
      const end = start + original.length;
      const sameBefore = text.slice(Math.max(start - CONTEXT, 0), start) === before;
      const sameAfter = text.slice(end, end + CONTEXT) === after && after.length >= CONTEXT / 2;
      if (sameBefore || sameAfter) spans.push({ start, end });
    }
  }
  return spans;
}

/** The record as a draft. Its file's `kind` is left for the server to tell. */
/** @type {(record: OldRecord) => Promise<Draft>} */
async function draftOf(record) {
  const draft = store.newDraft({ text: record.text, ignored: ignoredSpans(record) });
  const file = await storage.readFile(String(record.fileId));
  if (!file) return draft;
  if (WORD_FILE.test(file.name)) draft.text = record.text.replaceAll("\ufffc", "▣");
  return { ...draft, file: { id: String(file.id), name: file.name } };
}

/** @type {(record: OldRecord) => void} */
function takeSettings({ language, view, nested, checks, minConfidence }) {
  const switches =
    checks && Object.fromEntries(CHECKS.map((name) => [name, checks.includes(name)]));
  const settings = { language, view, nested, switches, minConfidence };
  for (const [name, value] of Object.entries(settings)) prefer(name, value ?? null);
}

/** Returns this tab's draft of release 2, if there is one. */
export async function migrate() {
  let draft;
  for (const area of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    const record = storage.readJson(area, KEY);
    if (typeof record?.text !== "string") continue;
    const open = await storage.readFile(FILE_KEY);
    const isFileKept = !open || (await storage.writeFile(String(open.id), open));
    if (isFileKept) await storage.removeFile(FILE_KEY);
    const taken = await draftOf(record);
    const drafts = store.all().filter(({ file }) => file?.id === taken.file?.id);
    draft = drafts.find(({ text }) => text === taken.text) ?? taken;
    const isKept = draft !== taken || store.put(draft);
    if (area === "localStorage") {
      takeSettings(record);
      store.makeLatest(draft);
    }
    if (isKept && isFileKept) storage.writeJson(area, KEY, null);
  }
  return draft;
}
