// The view of entities: colours in the text, and a table of counts.

import { Check } from "./checking.js";
import { byId, download, element, enable, showAll } from "./dom.js";
import { draft } from "./draft.js";
import * as editor from "./editor.js";
import { preferences } from "./preferences.js";
import { say } from "./strings.js";

/** @type {Record<string, number>} */
const HUES = { PER: 24, LOC: 150, ORG: 218, DATE: 280, TIME: 300, MONEY: 350, PERCENT: 180 };
// What a spreadsheet would read as a formula, a number, a date or a truth value.
const NOT_TEXT = /^[\s=+\-@＝＋－＠]|^[\d０-９.,:/%$¥()eE+\-\s年月日时分秒]+$|^(true|false)$/i;

/** @type {Check<Entity>} */
export const check = new Check("tag", () => ({ nested: preferences.nested }));

/** @type {(label: string) => string} */
const nameOf = (label) => say(`label_${label}`) || label;

/** @type {(label: string) => number} */
const hueOf = (label) =>
  HUES[label] ?? [...label].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);

/** A row for each different entity, the most frequent first. */
/** @type {() => {key: string, text: string, label: string, count: number}[]} */
function counts() {
  const rows = new Map();
  for (const { text, label } of check.spans) {
    const key = `${label}\t${text}`;
    rows.set(key, { key, text, label, count: (rows.get(key)?.count ?? 0) + 1 });
  }
  return [...rows.values()].sort((one, other) => other.count - one.count);
}

export function render() {
  const { spans, isComplete } = check;
  const marks = spans.map(({ start, end, label }) => {
    return { start, end, className: "entity", label: nameOf(label), hue: hueOf(label) };
  });
  editor.draw(marks);
  const rows = counts();
  showAll(byId("counts").tBodies[0], "tr", rows, (row, { text, label, count }) => {
    const type = element("span", "kind entity", nameOf(label));
    type.style.setProperty("--hue", `${hueOf(label)}`);
    const cells = [text, type, `${count}`].map((content) => element("td", "", content));
    cells[0].lang = "zh-CN";
    row.replaceChildren(...cells);
  });
  const nothing = say(draft.text && isComplete ? "noEntities" : "entitiesHere");
  byId("entity-count").textContent = spans.length ? spans.length + (isComplete ? "" : "…") : "";
  byId("no-entities").textContent = rows.length ? "" : nothing;
  byId("counts").hidden = !rows.length;
  enable(byId("csv"), rows.length && isComplete);
  byId("csv").title = isComplete ? "" : say("waitsForCheck");
  byId("download").textContent = say("download");
}

/** @type {(text: string) => string} */
function cell(text) {
  const guarded = NOT_TEXT.test(text) ? `'${text}` : text;
  return `"${guarded.replaceAll('"', '""')}"`;
}

byId("csv").onclick = () => {
  const rows = counts().map((row) => `${cell(row.text)},${cell(row.label)},${row.count}\r\n`);
  // Without the byte-order mark, Excel does not take the file for UTF-8.
  const parts = ["\ufeff", "text,label,count\r\n", ...rows];
  download(new Blob(parts, { type: "text/csv" }), "entities.csv");
};
