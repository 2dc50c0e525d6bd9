// The list of drafts, to reopen or delete one, and the warning that they are not being kept.

import { byId, element, showAll, showPanel, toast } from "./dom.js";
import { draft } from "./draft.js";
import * as editor from "./editor.js";
import { on } from "./events.js";
import * as history from "./history.js";
import { preferences } from "./preferences.js";
import * as store from "./store.js";
import { characters, excerpt, say } from "./strings.js";

const titleOf = ({ file, text }) => file?.name ?? (excerpt(text.trim(), 24) || say("emptiedDraft"));

export function render() {
  byId("storage-warning").hidden = store.isSafe();
  if (byId("drafts").hidden) return;
  const rows = store
    .all()
    .filter((each) => !store.isBlank(each))
    .map((each) => {
      const format = { dateStyle: "medium", timeStyle: "short" };
      const date = new Date(each.changed).toLocaleString(preferences.language, format);
      const detail = `${date} · ${say("length", characters(each.text))}`;
      const row = { id: each.id, title: titleOf(each), detail, isOpen: each.id === draft.id };
      return { ...row, key: JSON.stringify(row) };
    });
  showAll(byId("draft-list"), rows, buildRow);
  byId("no-drafts").hidden = rows.length > 0;
}

function buildRow({ id, title, detail, isOpen }) {
  const opener = { className: "quiet title", onclick: () => reopen(id), ariaCurrent: isOpen };
  const remover = {
    className: "quiet",
    onclick: () => remove(id),
    ariaLabel: say("deleteDraft", title),
  };
  const button = element("button", opener, element("b", {}, title), element("small", {}, detail));
  return element("li", {}, button, element("button", remover, say("delete")));
}

function reopen(id) {
  const stored = store.load(id);
  if (!stored) toast(say("draftGone"));
  else if (id !== draft.id || stored.revision !== draft.revision) history.reopen(stored);
  showPanel("drafts", false);
  editor.focus();
}

function remove(id) {
  const stored = store.load(id);
  if (stored && confirm(say("reallyDelete", titleOf(stored)))) history.discard(stored);
}

byId("show-drafts").onclick = () => {
  showPanel("drafts");
  render();
};
on("stored", () => (byId("storage-warning").hidden = store.isSafe()));
window.addEventListener("storage", render);
window.addEventListener("beforeunload", (event) => {
  if (!store.isSafe()) event.preventDefault();
});
