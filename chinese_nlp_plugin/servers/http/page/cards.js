// Showing the findings: a mark in the text and a card in the list for each.
// A card's buttons name their action in `data-action`, and review.js carries it out.

import { byId, element, percent, showAll } from "./dom.js";
import { draft } from "./draft.js";
import * as editor from "./editor.js";
import * as findings from "./findings.js";
import { preferences } from "./preferences.js";
import { say } from "./strings.js";

const CONTEXT = 8;
const list = byId("findings");
const NO_EMOJI = /^[ -~\u2010-\u2027\u3000-\u9fff\uff00-\uffef]*$/;
const graphemes = new Intl.Segmenter("zh");

/** The first or the last characters of a text, with no emoji cut in two. */
function edge(text, isLast) {
  const cut = (parts, count) => (isLast ? parts.slice(-count) : parts.slice(0, count));
  if (NO_EMOJI.test(cut(text, CONTEXT + 1))) return cut(text, CONTEXT); // Segmenting is slow.
  return cut(
    Array.from(graphemes.segment(text), ({ segment }) => segment),
    CONTEXT,
  ).join("");
}

/** The characters on each side of a finding, within its line. */
function neighbours({ start, end }) {
  const reach = 16 * CONTEXT;
  const before = draft.text.slice(Math.max(start - reach, 0), start);
  const after = draft.text.slice(end, end + reach);
  return {
    before: edge(before.split("\n").at(-1), true),
    after: edge(after.split("\n")[0], false),
  };
}

export function render() {
  const shown = findings.shown();
  const chosen = findings.chosenIndex(shown);
  const classOf = ({ suspect, stale }, index) =>
    [suspect ? "suspect" : "edit", stale && "stale", index === chosen && "chosen"]
      .filter(Boolean)
      .join(" ");
  editor.draw(shown.map((each, index) => ({ ...each, className: classOf(each, index) })));

  // A card leaves out the offsets, so that it stays as the text moves.
  const cards = shown.map((finding, index) => {
    const { start, end, changes, ...card } = { ...finding, ...neighbours(finding) };
    card.replacements = finding.replacements.slice(0, changes.length);
    card.className = classOf(finding, index);
    card.isChosen = index === chosen;
    card.takesTab = index === Math.max(chosen, 0);
    return { ...card, key: preferences.language + JSON.stringify(card) };
  });
  const hadFocus = list.contains(document.activeElement);
  showAll(list, cards, buildCard);
  if (hadFocus && !list.contains(document.activeElement)) focusChosen();
  renderSummary(shown);
}

function renderSummary(shown) {
  const { isComplete } = findings.view;
  const count = findings.edits(shown).length;
  const ignored = findings.ignoredCount();
  const nothing = isComplete ? say("noFindings") : "";
  byId("finding-count").textContent = shown.length ? shown.length + (isComplete ? "" : "…") : "";
  byId("no-findings").textContent = shown.length ? "" : draft.text ? nothing : say("noText");
  byId("accept-all").disabled = !count || !isComplete;
  byId("accept-all").title = isComplete ? "" : say("waitsForCheck");
  if (!isComplete) byId("download").textContent = say("checkAndDownload");
  else byId("download").textContent = count ? say("acceptAndDownload", count) : say("download");
  byId("restore").hidden = !ignored;
  byId("restore").textContent = say("restore", ignored);
}

export function focusChosen() {
  (list.querySelector(".chosen") ?? list).focus({ preventScroll: true });
}

export function revealChosen() {
  list.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
}

const visible = (replacement) => replacement || say("remove");

function buildCard(card) {
  const best = card.replacements[0] ?? card.proposal;
  const kind = say(`kind_${card.kind}`) ?? card.kind;
  const wrongClass = /[\p{L}\p{N}]/u.test(card.original) ? "wrong" : "wrong mark"; // Not struck.
  const change = element(
    "div",
    { className: "change" },
    element("span", { className: wrongClass, lang: "zh-CN" }, card.original),
    best === null ? say("lookAgain") : "→",
    element("span", { className: "right", lang: "zh-CN" }, best === null ? "" : visible(best)),
    element(
      "span",
      { className: "kind", title: say("sureness", percent(card.confidence)) },
      card.suspect ? `${say("suspect")} · ${kind}` : kind,
    ),
  );
  const context = element(
    "div",
    { className: "context", lang: "zh-CN" },
    card.before,
    element("b", {}, card.original),
    card.after,
  );
  const properties = { className: card.className, tabIndex: card.takesTab ? 0 : -1 };
  const item = element(
    "li",
    properties,
    change,
    context,
    element("p", { className: "reason" }, card.reason),
  );
  if (best !== null && !card.replacements.length) item.append(element("p", {}, say("notFixable")));
  if (card.isChosen) item.append(buildActions(card));
  return item;
}

function buildActions({ replacements, word, stale }) {
  const button = (data, properties, ...label) => {
    const node = element("button", properties, ...label);
    Object.assign(node.dataset, data);
    return node;
  };
  const actions = replacements.map((replacement, rank) => {
    const label = rank ? [element("kbd", {}, rank + 1), visible(replacement)] : [say("accept")];
    const properties = { className: rank ? "" : "primary", disabled: Boolean(stale) };
    return button(
      { action: "accept", rank },
      { ...properties, title: stale ? say("stale") : "" },
      ...label,
    );
  });
  const quiet = { className: "quiet" };
  actions.push(button({ action: "ignore" }, quiet, say("ignore")));
  if (word) actions.push(button({ action: "protect" }, quiet, say("protect", word)));
  if (word) actions.push(button({ action: "widen" }, quiet, say("otherWord")));
  return element("div", { className: "actions" }, ...actions);
}
