// The proofreading view: the list of findings, and what can be done with each.

import { byId, element, percent, showAll, toast } from "./dom.js";
import { draft, keepDraft } from "./draft.js";
import * as editor from "./editor.js";
import { protect } from "./settings.js";
import { say } from "./strings.js";

const CONTEXT = 8;
const list = byId("findings");

let shown = []; // The findings that are not ignored, in order of position.
let chosenStart = null;

const chosenIndex = () => shown.findIndex((finding) => finding.start === chosenStart);
const edits = () => shown.filter((finding) => !finding.suspect);

/** A finding's words and their neighbours. They identify it while the text around it changes. */
function place({ start, end, original }) {
  const before = draft.text.slice(Math.max(start - CONTEXT, 0), start);
  return { before, original, after: draft.text.slice(end, end + CONTEXT) };
}

function isIgnored(finding) {
  const { before, original, after } = place(finding);
  const sameSide = (other) =>
    other.before === before || (other.after === after && after.length >= CONTEXT / 2);
  return draft.ignored.some((other) => other.original === original && sameSide(other));
}

export const view = {
  route: "page/check",
  spans: [],
  isComplete: false,
  options: () => ({ checks: draft.checks, min_confidence: draft.minConfidence }),

  follow(change) {
    const chosen = editor.moved(shown.filter(({ start }) => start === chosenStart), change);
    chosenStart = chosen[0]?.start ?? null;
  },

  render() {
    shown = this.spans.filter((finding) => !isIgnored(finding));
    editor.draw(shown.map((finding) => ({ ...finding, className: classOf(finding) })));
    const hadFocus = list.contains(document.activeElement);
    showAll(list, shown.map(cardOf), buildCard);
    if (hadFocus && !list.contains(document.activeElement)) focusChosen();

    const count = edits().length;
    const ignored = this.spans.length - shown.length;
    const nothing = this.isComplete ? say("noFindings") : "";
    byId("finding-count").textContent = shown.length || "";
    byId("no-findings").textContent = shown.length ? "" : draft.text ? nothing : say("noText");
    byId("accept-all").disabled = !count;
    byId("download").textContent = count ? say("acceptAndDownload", count) : say("download");
    byId("restore").hidden = !ignored;
    byId("restore").textContent = say("restore", ignored);
  },
};

function classOf(finding) {
  return (finding.suspect ? "suspect" : "edit") + (finding.start === chosenStart ? " chosen" : "");
}

/** All that a card shows, which leaves out the offsets, so that it stays as the text moves. */
function cardOf(finding, index) {
  const { start, end, ...card } = { ...finding, ...place(finding) };
  card.className = classOf(finding);
  card.isChosen = start === chosenStart;
  card.takesTab = card.isChosen || (index === 0 && chosenIndex() < 0);
  return { ...card, key: draft.language + JSON.stringify(card) };
}

const visible = (replacement) => replacement || say("remove");

function buildCard(card) {
  const [best] = card.replacements;
  const kind = say(`kind_${card.kind}`) ?? card.kind;
  const wrongClass = /[\p{L}\p{N}]/u.test(card.original) ? "wrong" : "wrong mark"; // Not struck.
  const change = element(
    "div",
    { className: "change" },
    element("span", { className: wrongClass, lang: "zh-CN" }, card.original),
    best === undefined ? say("lookAgain") : "→",
    element("span", { className: "right", lang: "zh-CN" }, best === undefined ? "" : visible(best)),
    element(
      "span",
      { className: "kind", title: say("sureness", percent(card.confidence)) },
      card.suspect ? `${say("suspect")} · ${kind}` : kind,
    ),
  );
  const context = element(
    "div",
    { className: "context", lang: "zh-CN" },
    card.before.split("\n").at(-1),
    element("b", {}, card.original),
    card.after.split("\n")[0],
  );
  const properties = { className: card.className, tabIndex: card.takesTab ? 0 : -1 };
  const item = element("li", properties, change, context);
  if (card.isChosen) item.append(buildActions(card));
  return item;
}

function buildActions({ replacements, word }) {
  const button = (className, onclick, ...label) =>
    element("button", { className, onclick }, ...label);
  const actions = replacements.map((replacement, rank) =>
    rank === 0
      ? button("primary", () => accept(0), say("accept"))
      : button("", () => accept(rank), element("kbd", {}, rank + 1), visible(replacement)),
  );
  actions.push(button("quiet", ignore, say("ignore")));
  if (word) actions.push(button("quiet", protectChosen, say("protect", word)));
  return element("div", { className: "actions" }, ...actions);
}

function focusChosen() {
  (list.querySelector(".chosen") ?? list).focus({ preventScroll: true });
}

function choose(finding) {
  chosenStart = finding?.start ?? null;
  view.render();
  list.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
}

function goTo(finding) {
  choose(finding);
  editor.reveal();
  focusChosen();
}

/** Choose the next finding (1) or the one before (-1). With none chosen, start at the caret. */
function step(direction) {
  if (!shown.length) return;
  let index = chosenIndex() + direction;
  if (chosenIndex() < 0) {
    const next = shown.findIndex((finding) => finding.end >= byId("text").selectionStart);
    index = Math.max(next, 0) + Math.min(direction, 0);
  }
  goTo(shown.at(index % shown.length));
}

/** Deal with the chosen finding, and move on to the one that then stands in its place. */
function settle(action) {
  const index = chosenIndex();
  if (index < 0) return;
  const finding = shown[index];
  view.spans = view.spans.filter((other) => other !== finding || action === remember);
  action(finding);
  view.render();
  goTo(shown[index] ?? shown.at(-1));
}

function accept(rank) {
  const text = shown[chosenIndex()]?.replacements[rank];
  if (text !== undefined) settle(({ start, end }) => editor.replace([{ start, end, text }]));
}

function remember(finding) {
  draft.ignored.push(place(finding));
  keepDraft();
}

function ignore() {
  settle(remember);
}

function protectChosen() {
  if (shown[chosenIndex()]?.word) settle(({ word }) => protect(word));
}

/** Accept every edit, as one step of undo. Suspects stay. */
export function acceptAll() {
  const accepted = edits();
  if (!accepted.length) return;
  view.spans = view.spans.filter((finding) => finding.suspect);
  editor.replace(
    accepted.map(({ start, end, replacements }) => ({ start, end, text: replacements[0] })),
  );
  toast(say("accepted", accepted.length));
}

function backToText() {
  const finding = shown[chosenIndex()];
  if (finding) byId("text").setSelectionRange(finding.end, finding.end);
  byId("text").focus({ preventScroll: true });
}

/** What a key does in the list, if anything. */
function actionOfKey(event) {
  if (event.ctrlKey || event.metaKey) return event.key === "z" ? editor.undo : undefined;
  if (event.altKey) return undefined;
  if (/^[1-9]$/.test(event.key)) return () => accept(event.key - 1);
  if (event.key === "Enter" && event.target.tagName !== "BUTTON") {
    return chosenIndex() < 0 ? () => goTo(shown[0]) : () => accept(0);
  }
  const actions = {
    arrowdown: () => step(1),
    arrowup: () => step(-1),
    escape: backToText,
    i: ignore,
    p: protectChosen,
  };
  return actions[event.key.toLowerCase()];
}

list.addEventListener("keydown", (event) => {
  const action = actionOfKey(event);
  if (!action) return;
  event.preventDefault();
  action();
});

list.addEventListener("click", ({ target }) => {
  if (target.closest("button")) return;
  goTo(shown[[...list.children].indexOf(target.closest("li"))]);
});

byId("text").addEventListener("click", ({ target }) => {
  if (draft.view !== "proofread") return;
  const caret = target.selectionStart;
  choose(shown.findLast(({ start, end }) => start <= caret && caret <= end));
});

document.addEventListener("keydown", (event) => {
  if (event.isComposing || draft.view !== "proofread") return;
  if (event.key === "F8") {
    event.preventDefault();
    step(event.shiftKey ? -1 : 1);
  }
});

byId("accept-all").onclick = acceptAll;
byId("restore").onclick = () => {
  draft.ignored = [];
  keepDraft();
  view.render();
};
