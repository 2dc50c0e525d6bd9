// Opening a file as a new draft, and downloading a draft as its file.

import { explain } from "./causes.js";
import { byId, download, enable, toast } from "./dom.js";
import { draft, open } from "./draft.js";
import * as editor from "./editor.js";
import { emit, on } from "./events.js";
import { check } from "./findings.js";
import { acceptAll } from "./review.js";
import { choices, served } from "./served.js";
import { ask, Failure, saveFile } from "./server.js";
import * as storage from "./storage.js";
import * as store from "./store.js";
import { say } from "./strings.js";

/** @type {File} */
let lastChosen; // Of two files that are being opened, the later one wins.
/** @type {Draft["file"]} */
let described = null;

export function render() {
  byId("file").hidden = !draft.file;
  byId("file-name").textContent = draft.file?.name ?? "";
  byId("download").hidden = draft.file?.kind === "unwritable";
  byId("file-note").textContent = say(`note_${draft.file?.kind}`);
}

/** @type {(blob: Blob) => Promise<string>} */
function inBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Failure("unreadable"));
    reader.readAsDataURL(blob);
  });
}

/** @type {(chosen?: File) => Promise<void>} */
async function openFile(chosen) {
  if (!chosen) return;
  lastChosen = chosen;
  const { name, size } = chosen;
  toast(say("opening", name));
  try {
    if (size > served?.max_file_bytes) {
      throw new Failure("refused", { code: "too-many-bytes", value: served.max_file_bytes / 1e6 });
    }
    if (!size) throw new Failure("empty");
    const data = await inBase64(chosen);
    /** @type {Opened} */
    const { text, kind, editable, gaps } = await ask("open", { name, data });
    if (chosen !== lastChosen) return;
    if (!text.trim()) throw new Failure("empty");
    const id = store.newId();
    await storage.writeFile(id, { id, name, data });
    editor.settle();
    const opened = store.newDraft({ text, editable, file: { id, name, kind, gaps } });
    store.save(opened);
    open(opened);
    toast(say("opened", name));
  } catch (failure) {
    toast(say("notOpened", name, explain(failure)));
  }
}

/** Ask the server what an earlier release did not store about the draft's file. */
async function describe() {
  const { file, text } = draft;
  if (!file || file.gaps || file === described || !check.isComplete) return;
  described = file;
  const stored = await storage.readFile(file.id);
  const answer = stored && (await ask("open", { ...stored, text }).catch(() => null));
  described = null;
  if (!answer || draft.file !== file || draft.text !== text) return;
  Object.assign(file, { kind: answer.kind, gaps: answer.gaps });
  draft.editable ??= answer.editable;
  emit("checked");
}

/** Wait for a whole check, and accept its edits. Returns a note, and the fields for comments. */
async function finishCheck() {
  const { text, file } = draft;
  toast(say("downloadWaits"));
  await check.outcome();
  if (draft.file !== file || draft.text !== text || editor.isComposing)
    throw new Failure("changed");
  if (check.failure && !["refused", "broken"].includes(check.state)) throw check.failure;
  if (!check.isComplete) return { note: say("savedUnchecked") };
  const count = acceptAll();
  const note = count ? say("accepted", count) : "";
  return { note, comments: true, ignored: draft.ignored.map(({ start, end }) => [start, end]) };
}

/** @type {(file: {id: string, name: string}) => Promise<string>} */
async function save({ id, name }) {
  const isProofread = document.body.dataset.view === "proofread";
  const { note = "", ...comments } = isProofread ? await finishCheck() : {};
  const { text } = draft;
  const file = await storage.readFile(id);
  if (!file) {
    download(new Blob(["\ufeff", text]), `${name}.txt`);
    return say("fileGone");
  }
  toast(say("saving"));
  const saved = await saveFile({ name, data: file.data, text, ...choices(), ...comments });
  download(saved.blob, name.replace(/(\.[^.]*)?$/, ".corrected$1"));
  return [say("saved"), note, say(saved.note)].filter(Boolean).join(" ");
}

byId("download").onclick = async ({ detail }) => {
  if (detail > 1 || !draft.file) return;
  enable(byId("download"), false);
  toast(await save(draft.file).catch((failure) => say("notSaved", explain(failure))));
  enable(byId("download"), true);
};
byId("open").onclick = () => byId("picker").click();
byId("picker").onchange = () => {
  openFile(byId("picker").files?.[0]);
  byId("picker").value = "";
};
document.addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
});
on("checked", describe);
