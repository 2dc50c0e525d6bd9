// Taking over what release 2 stored: one record of a draft and the settings, in localStorage and
// in each tab's sessionStorage, and one file. A record is removed only once its copy is stored.

import { prefer } from "./preferences.js";
import * as storage from "./storage.js";
import * as store from "./store.js";

const KEY = "chinese-nlp";
const FILE_KEY = "open";
const CHECKS = ["spelling", "slips", "punctuation", "names"]; // All that it knew.
const CONTEXT = 8;
const WORD_FILE = /\.do[ct][xm]$/i;

/** It knew an ignored finding by its words, and those on either side. */
function ignoredSpans(text, places) {
  const spans = [];
  for (const { before, original, after } of places.filter((place) => place.original)) {
    for (let start = -1; (start = text.indexOf(original, start + 1)) >= 0;) {
      const end = start + original.length;
      const sameBefore = text.slice(Math.max(start - CONTEXT, 0), start) === before;
      const sameAfter = text.slice(end, end + CONTEXT) === after && after.length >= CONTEXT / 2;
      if (sameBefore || sameAfter) spans.push({ start, end });
    }
  }
  return spans;
}

/** The record as a draft. Its file's `kind` is left for the server to tell. */
function draftOf({ text, fileId, ignored }, file) {
  const draft = store.newDraft({ text, ignored: ignoredSpans(text, ignored ?? []) });
  if (!file || file.id !== fileId) return draft;
  if (WORD_FILE.test(file.name)) draft.text = text.replaceAll("\ufffc", "▣");
  return { ...draft, file: { id: String(file.id), name: file.name } };
}

function takeSettings({ language, view, nested, checks, minConfidence }) {
  const switches =
    checks && Object.fromEntries(CHECKS.map((name) => [name, checks.includes(name)]));
  const settings = { language, view, nested, switches, minConfidence };
  for (const [name, value] of Object.entries(settings)) prefer(name, value ?? null);
}

/** Returns this tab's draft of release 2, if there is one. */
export async function migrate() {
  const records = ["localStorage", "sessionStorage"]
    .map((area) => ({ area, record: storage.readJson(area, KEY) }))
    .filter(({ record }) => typeof record?.text === "string");
  if (!records.length) return null;
  const { fileId } = records.at(-1).record;
  const open = await storage.readFile(FILE_KEY);
  const isFileKept = !open || (await storage.writeFile(String(open.id), open));
  const files = [open, fileId && (await storage.readFile(String(fileId)))];
  let draft;
  for (const { area, record } of records) {
    const taken = draftOf(
      record,
      files.find((file) => file && file.id === record.fileId),
    );
    const isSame = ({ text, file }) => text === taken.text && file?.id === taken.file?.id;
    draft = store.all().find(isSame) ?? taken;
    const isKept = store.isBlank(draft) || draft !== taken || store.put(draft);
    if (area === "localStorage") {
      takeSettings(record);
      store.makeLatest(draft);
    }
    if (isKept && isFileKept) storage.writeJson(area, KEY, null);
  }
  if (open && isFileKept && !storage.readJson("localStorage", KEY)) storage.removeFile(FILE_KEY);
  return draft;
}
