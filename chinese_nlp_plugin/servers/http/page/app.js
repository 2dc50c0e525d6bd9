// Ties the page together: the text goes to the server when its writer pauses, and the answer
// goes to the view that is showing.

import { byId, download, percent, toast } from "./dom.js";
import { draft, keepDraft, keepFile, keptFile } from "./draft.js";
import * as editor from "./editor.js";
import * as entities from "./entities.js";
import * as findings from "./findings.js";
import * as server from "./server.js";
import { loadSettings, renderSettings, served } from "./settings.js";
import { EXAMPLE, say, setLanguage } from "./strings.js";

const PAUSE_MS = 350;
const RETRY_MS = 2000;
const VIEWS = { proofread: findings.view, entities: entities.view };
const area = byId("text");

let file = null; // `{id, name, data}`, with the bytes in base64.
let isComposing = false;
let timer;
let checking = new AbortController();

const currentView = () => VIEWS[draft.view];
const isInParagraphs = () =>
  served?.paragraph_suffixes.some((suffix) => file?.name.toLowerCase().endsWith(suffix));
const characters = (text) => text.length - (text.match(/[\udc00-\udfff]/g)?.length ?? 0);

function showStatus(state, message = say(state)) {
  byId("status").dataset.state = state;
  byId("status").textContent = message;
}

function render() {
  currentView().render();
  byId("length").textContent = say("length", characters(draft.text).toLocaleString("en"));
  byId("welcome").hidden = Boolean(draft.text || file);
  byId("file").hidden = !file;
  byId("file-name").textContent = file?.name ?? "";
}

/** Drop the check under way, and start another after `delay`, or once a composition has ended. */
function checkAfter(delay) {
  checking.abort();
  clearTimeout(timer);
  currentView().isComplete = false;
  if (!isComposing) timer = setTimeout(check, delay);
}

/** Bring the current view up to date. Returns whether that succeeded. */
async function check() {
  clearTimeout(timer);
  checking.abort();
  checking = new AbortController();
  const { signal } = checking;
  keepDraft();
  try {
    if (!served) await loadSettings();
    if (characters(draft.text) > served.max_characters) {
      showStatus("refused", say("tooLong", served.max_characters.toLocaleString("en")));
      return false;
    }
    await fetchSpans(currentView(), signal);
    showStatus("ready");
    return true;
  } catch (failure) {
    if (signal.aborted) return false;
    if (!(failure instanceof server.Failure)) throw failure;
    showStatus(failure.state, say(failure.state, failure.message));
    if (failure.state !== "refused") checkAfter(RETRY_MS);
    return false;
  }
}

async function fetchSpans(view, signal) {
  if (byId("status").dataset.state === "ready") showStatus("checking", say("checking", ""));
  const fields = { text: draft.text, name: file?.name, ...view.options() };
  let spans = [];
  for await (const part of server.stream(view.route, fields, signal)) {
    signal.throwIfAborted();
    spans = spans.concat(part.spans).sort((a, b) => a.start - b.start || b.end - a.end);
    view.spans = spans;
    view.isComplete = part.progress === 1;
    showStatus("checking", say("checking", percent(part.progress)));
    view.render();
  }
}

function onInput() {
  if (editor.isScripted) return; // Chromium announces each line of an insertion.
  const change = editor.difference(draft.text, area.value);
  draft.text = area.value;
  for (const view of Object.values(VIEWS)) {
    view.follow(change);
    view.spans = editor.moved(view.spans, change);
  }
  checkAfter(PAUSE_MS);
  render();
}

/** Start a new draft. Replacing typed text can be undone; leaving a file cannot. */
function startDraft(text, newFile = null) {
  const hadFile = Boolean(file);
  file = newFile;
  Object.assign(draft, { fileId: file?.id ?? null, ignored: [] });
  for (const view of Object.values(VIEWS)) view.spans = [];
  if (file || hadFile) {
    area.value = text;
    keepFile(file);
  } else {
    editor.replace([{ start: 0, end: area.value.length, text }]);
  }
  area.setSelectionRange(0, 0);
  byId("scroller").scrollTop = 0;
  onInput();
  check();
}

function inBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new server.Failure("refused", reader.error.message));
    reader.readAsDataURL(blob);
  });
}

async function open(chosen) {
  if (!chosen) return;
  if (served && chosen.size > served.max_file_bytes) {
    toast(say("fileTooLarge", served.max_file_bytes / 1e6));
    return;
  }
  if (draft.text.trim() && !confirm(say("replaceDraft", chosen.name))) return;
  showStatus("loading");
  try {
    const upload = { name: chosen.name, data: await inBase64(chosen) };
    const { text, notes } = await server.openFile(upload);
    startDraft(text, { ...upload, id: Date.now() });
    if (notes.length) toast(notes.join(" "));
  } catch (failure) {
    toast(say(failure.state, failure.message));
    check();
  }
}

async function save() {
  if (draft.view === "proofread") {
    if (!findings.view.isComplete && !(await check())) return;
    findings.acceptAll();
  }
  try {
    const blob = await server.saveFile({ name: file.name, data: file.data }, draft.text);
    download(blob, file.name.replace(/(\.[^.]*)?$/, ".corrected$1"));
    if (isInParagraphs()) toast(say("tracked"));
  } catch (failure) {
    toast(say(failure.state, failure.message));
  }
}

/** Each line of a Word file is a paragraph to which edits go back, so the lines must stay. */
function keepParagraphs(event) {
  if (!isInParagraphs() || editor.isScripted || event.inputType.startsWith("history")) return;
  let { selectionStart: start, selectionEnd: end } = area;
  if (start === end && /^delete.*Backward$/.test(event.inputType)) start = Math.max(start - 1, 0);
  if (start === end && /^delete.*Forward$/.test(event.inputType)) end++;
  const touched = area.value.slice(start, end) + (event.data ?? "");
  if (event.inputType === "insertLineBreak" || /[\r\n]/.test(touched)) {
    event.preventDefault();
    toast(say("keepParagraphs"));
  }
}

function showView(name) {
  document.body.dataset.view = draft.view = name;
  for (const other of Object.keys(VIEWS)) byId(`view-${other}`).ariaPressed = other === name;
  showStatus("loading");
  checkAfter(0);
  render();
}

function showLanguage(language) {
  draft.language = language;
  setLanguage(language);
  area.placeholder = say("placeholder");
  renderSettings();
  showView(draft.view);
}

area.addEventListener("input", onInput);
area.addEventListener("beforeinput", keepParagraphs);
area.addEventListener("compositionstart", () => {
  isComposing = true;
  checkAfter(PAUSE_MS);
});
area.addEventListener("compositionend", () => {
  isComposing = false;
  checkAfter(PAUSE_MS);
});
document.addEventListener("settings", () => checkAfter(100));
document.addEventListener("dragover", (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
});
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  open(event.dataTransfer.files[0]);
});
window.addEventListener("pagehide", keepDraft);

byId("view-proofread").onclick = () => showView("proofread");
byId("view-entities").onclick = () => showView("entities");
byId("language").onclick = () => showLanguage(draft.language === "zh" ? "en" : "zh");
byId("example").onclick = () => startDraft(EXAMPLE);
byId("undo").onclick = editor.undo;
byId("download").onclick = save;
byId("open").onclick = () => byId("picker").click();
byId("picker").onchange = ({ target }) => {
  open(target.files[0]);
  target.value = "";
};
byId("clear").onclick = () => {
  if (!file || confirm(say("closeFile", file.name))) startDraft("");
};
byId("copy").onclick = () => {
  editor.copy();
  toast(say("copied"));
};
byId("nested").onchange = ({ target }) => {
  draft.nested = target.checked;
  checkAfter(0);
};

area.value = draft.text;
byId("nested").checked = draft.nested;
if (draft.fileId) file = await keptFile();
showLanguage(draft.language);
