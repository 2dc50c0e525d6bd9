// The view of entities: colours in the text, and a table of counts.

import { byId, download, element, showAll } from "./dom.js";
import { draft } from "./draft.js";
import * as editor from "./editor.js";
import { on } from "./events.js";
import { preferences } from "./preferences.js";
import { moved } from "./spans.js";
import { say } from "./strings.js";

const HUES = { PER: 24, LOC: 150, ORG: 218 };
// What a spreadsheet would read as a formula, a number, a date or a truth value.
const NOT_TEXT = /^[\s=+\-@＝＋－＠]|^[\d０-９.,:/%$¥()eE+\-\s年月日时分秒]+$|^(true|false)$/i;

const nameOf = (label) => say(`label_${label}`) ?? label;

function hueOf(label) {
  const hash = (sum, character) => (sum * 31 + character.codePointAt(0)) % 360;
  return HUES[label] ?? [...label].reduce(hash, 0);
}

/** A row `{text, label, count}` for each different entity, the most frequent first. */
function counts() {
  const rows = new Map();
  for (const { text, label } of view.spans) {
    const key = `${label}\t${text}`;
    rows.set(key, { text, label, count: (rows.get(key)?.count ?? 0) + 1 });
  }
  return [...rows.values()].sort((one, other) => other.count - one.count);
}

export const view = {
  route: "page/tag",
  spans: [],
  isComplete: false,
  options: () => ({ nested: preferences.nested }),
};

export function render() {
  const markOf = ({ start, end, label }) => {
    return { start, end, className: "entity", label: nameOf(label), hue: hueOf(label) };
  };
  editor.draw(view.spans.map(markOf));
  const rows = counts().map((row) => ({ ...row, key: preferences.language + JSON.stringify(row) }));
  showAll(byId("counts").tBodies[0], rows, buildRow);
  const nothing = say(draft.text && view.isComplete ? "noEntities" : "entitiesHere");
  const more = view.isComplete ? "" : "…";
  byId("entity-count").textContent = view.spans.length ? view.spans.length + more : "";
  byId("no-entities").textContent = rows.length ? "" : nothing;
  byId("counts").hidden = !rows.length;
  byId("csv").disabled = !rows.length || !view.isComplete;
  byId("csv").title = view.isComplete ? "" : say("waitsForCheck");
  byId("download").textContent = say("download");
}

function buildRow({ text, label, count }) {
  const type = element("span", { className: "kind entity" }, nameOf(label));
  type.style.setProperty("--hue", hueOf(label));
  const cells = [text, type, count].map((content) => element("td", {}, content));
  cells[0].lang = "zh-CN";
  return element("tr", {}, ...cells);
}

function cell(text) {
  const guarded = NOT_TEXT.test(text) ? `'${text}` : text;
  return `"${guarded.replaceAll('"', '""')}"`;
}

byId("csv").onclick = () => {
  const rows = counts().map(
    ({ text, label, count }) => `${cell(text)},${cell(label)},${count}\r\n`,
  );
  // Without the byte-order mark, Excel does not take the file for UTF-8.
  const parts = ["\ufeff", "text,label,count\r\n", ...rows];
  download(new Blob(parts, { type: "text/csv" }), "entities.csv");
};

on("step", (changes) => (view.spans = moved(view.spans, changes)));
on("draft", () => (view.spans = []));
