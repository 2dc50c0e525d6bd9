// The list of drafts, to reopen or delete one, and the warning that they are not being kept.

import { byId, element, showAll, showPanel } from "./dom.js";
import { draft, open } from "./draft.js";
import * as editor from "./editor.js";
import { on } from "./events.js";
import { nameOf } from "./history.js";
import { preferences } from "./preferences.js";
import { difference } from "./spans.js";
import * as store from "./store.js";
import { characters, excerpt, say } from "./strings.js";

/** The title is empty if the draft holds no text, not even in its history. */
/** @type {(draft: Draft) => string} */
function titleOf({ file, text, history, undone }) {
  if (file || text.trim()) return file?.name ?? excerpt(text.trim(), 24);
  const last = [...history, ...undone].flatMap(({ changes = [] }) => changes).at(-1);
  return last ? say("emptiedDraft", excerpt(last.removed + last.inserted)) : "";
}

/** Tell a draft from the older ones of the same title, which are given the latest first. */
/** @type {(text: string, older: Draft[]) => string} */
function versionOf(text, older) {
  if (!older.length) return "";
  const changes = [difference(older[0].text, text)];
  const change = older[0].text === text ? say("sameText") : nameOf({ changes });
  return say("version", older.length + 1, change);
}

export function render() {
  if (byId("drafts").hidden) return;
  const titled = store.all().map((each) => ({ ...each, title: titleOf(each) }));
  const drafts = titled.filter(({ title }) => title);
  const rows = drafts.map(({ id, title, text, changed }, index) => {
    const time = new Date(changed).toLocaleString(preferences.language);
    const older = drafts.slice(index + 1).filter((other) => other.title === title);
    const details = [time, say("length", characters(text)), versionOf(text, older)];
    return { key: id, title, detail: details.filter(Boolean).join(" · "), isOpen: id === draft.id };
  });
  showAll(byId("draft-list"), "li", rows, (row, { key, title, detail, isOpen }) => {
    const opener = element("button", "quiet title", element("b", "", title));
    const remover = element("button", "quiet", say("delete"));
    opener.append(element("small", "", detail));
    Object.assign(opener, { onclick: () => reopen(key), ariaCurrent: isOpen });
    Object.assign(remover, { onclick: () => remove(key), ariaLabel: say("deleteDraft", title) });
    row.replaceChildren(opener, remover);
  });
  byId("no-drafts").hidden = rows.length > 0;
}

/** @type {(id: string) => void} */
function reopen(id) {
  showPanel("drafts", false);
  if (id !== draft.id) open(store.load(id));
  editor.focus();
}

/** @type {(id: string) => void} */
function remove(id) {
  const stored = store.load(id);
  if (stored && confirm(say("reallyDelete", titleOf(stored)))) store.remove(stored);
  render();
}

byId("show-drafts").onclick = () => {
  showPanel("drafts");
  render();
};
on("stored", () => (byId("storage-warning").hidden = store.isSafe()));
window.addEventListener("beforeunload", (event) => {
  if (!store.isSafe()) event.preventDefault();
});
