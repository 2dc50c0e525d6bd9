// Opening a file as a new draft, and downloading a draft as its file.

import { explain, translate } from "./causes.js";
import { nextOutcome } from "./checking.js";
import { byId, download, toast } from "./dom.js";
import { draft } from "./draft.js";
import * as editor from "./editor.js";
import { emit, on } from "./events.js";
import * as findings from "./findings.js";
import * as history from "./history.js";
import { preferences } from "./preferences.js";
import { acceptAll } from "./review.js";
import { choices, served } from "./served.js";
import * as server from "./server.js";
import * as storage from "./storage.js";
import * as store from "./store.js";
import { say } from "./strings.js";

let lastChosen = null; // Of two files that are being opened, the later one wins.
let isSaving = false;
let isDescribing = false;

export function render() {
  byId("file").hidden = !draft.file;
  byId("file-name").textContent = draft.file?.name ?? "";
  byId("download").hidden = draft.file?.kind === "unwritable";
  byId("download").disabled = isSaving;
  byId("file-note").textContent = say(`note_${draft.file?.kind}`) ?? "";
}

function inBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new server.Failure("unreadable"));
    reader.readAsDataURL(blob);
  });
}

async function open(chosen) {
  if (!chosen) return;
  lastChosen = chosen;
  const { name, size } = chosen;
  const refuse = (cause) => toast(say("notOpened", name, cause));
  if (served && size > served.max_file_bytes) {
    refuse(say("fileTooLarge", served.max_file_bytes / 1e6));
    return;
  }
  toast(say("opening", name), Infinity);
  try {
    const data = await inBase64(chosen);
    const { text, kind, editable, notes } = size
      ? await server.openFile({ name, data })
      : { text: "" };
    if (chosen !== lastChosen) return;
    if (!text.trim()) {
      refuse(say("emptyFile"));
      return;
    }
    const id = store.newId();
    await storage.writeFile(id, { id, name, data });
    editor.settle();
    history.startDraft(["step_open", name], { text, editable, file: { id, name, kind } });
    toast([say("opened", name), ...notes.map(translate)].join(" "));
  } catch (failure) {
    refuse(explain(failure));
  }
}

/** Ask what the file of a draft from release 2 can take. */
async function describe() {
  if (!draft.file || draft.file.kind || isDescribing) return;
  isDescribing = true;
  const [asked, { text }] = [draft, draft];
  const { name, data } = (await storage.readFile(asked.file.id)) ?? {};
  const answer = data && (await server.openFile({ name, data, text }).catch(() => null));
  isDescribing = false;
  if (!answer || draft !== asked || draft.text !== text) return;
  draft.file.kind = answer.kind;
  draft.editable = answer.editable;
  store.save(draft);
  emit("checked");
}

/** Wait for a whole check, and accept its edits. Gives the fields for its comments, and a note. */
async function finishCheck() {
  const [asked, { text, ignored }] = [draft, draft];
  if (!findings.view.isComplete) toast(say("downloadWaits"), Infinity);
  const failure = findings.view.isComplete ? null : await nextOutcome();
  if (draft !== asked || draft.text !== text || editor.isComposing)
    throw new server.Failure("changed");
  if (failure && !["refused", "broken"].includes(failure.state)) throw failure;
  if (!findings.view.isComplete) return { note: say("savedUnchecked") };
  const count = acceptAll();
  const comments = { checked: text, ignored: ignored.map(({ start, end }) => [start, end]) };
  return {
    fields: draft.file.kind === "text" ? {} : comments,
    note: count ? say("accepted", count) : "",
  };
}

async function save() {
  const { id, name } = draft.file;
  const isProofread = preferences.view === "proofread";
  const { fields, note } = isProofread ? await finishCheck() : {};
  const { text } = draft;
  const file = await storage.readFile(id);
  if (!file) {
    download(new Blob(["\ufeff", text]), `${name}.txt`);
    return say("fileGone");
  }
  toast(say("saving"), Infinity);
  const saved = await server.saveFile({ name, data: file.data, text, ...choices(), ...fields });
  download(saved.blob, name.replace(/(\.[^.]*)?$/, ".corrected$1"));
  return [say("saved"), note, say(saved.note)].filter(Boolean).join(" ");
}

byId("download").onclick = async ({ detail }) => {
  if (detail > 1) return;
  isSaving = true;
  render();
  toast(await save().catch((failure) => say("notSaved", explain(failure))));
  isSaving = false;
  render();
};
byId("open").onclick = () => byId("picker").click();
byId("picker").onchange = ({ target }) => {
  open(target.files[0]);
  target.value = "";
};
document.addEventListener("dragover", (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
});
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  open(event.dataTransfer.files[0]);
});
on("checked", describe);
