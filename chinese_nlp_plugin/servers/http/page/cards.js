// Showing the findings: a mark in the text and a card in the list for each. A card and its buttons
// stay in place from one check to the next. review.js carries out each button's `data-action`.

import { describe } from "./causes.js";
import { byId, element, enable, percent, showAll } from "./dom.js";
import { draft } from "./draft.js";
import * as editor from "./editor.js";
import * as findings from "./findings.js";
import { runningChecks, served } from "./served.js";
import { excerpt, say } from "./strings.js";

const CONTEXT = 8;
const list = byId("findings");

/** @type {(proposal: string) => string} */
const visible = (proposal) => proposal || say("remove");

export function render() {
  const shown = findings.shown();
  const chosen = findings.chosenIndex(shown);
  const classes = shown.map(
    ({ suspect }, index) => (suspect ? "suspect" : "edit") + (index === chosen ? " chosen" : ""),
  );
  editor.draw(shown.map(({ start, end }, index) => ({ start, end, className: classes[index] })));

  // A card leaves out all that a keystroke changes, so that it is not drawn again.
  const cards = shown.map(({ start, end, stale, changes, ...card }, index) => ({
    ...card,
    key: `${card.id} ${card.proposals[0]}`,
    className: classes[index],
    isWritable: changes.length > 0,
    takesTab: index === Math.max(chosen, 0),
    buttons: index === chosen ? buttonsOf(shown[index], shown) : [],
  }));
  showAll(list, "li", cards, (node, card) => {
    const body = node.firstElementChild ?? node.appendChild(element("div"));
    const actions = node.querySelector("menu") ?? node.appendChild(element("menu"));
    Object.assign(node, { className: card.className, tabIndex: card.takesTab ? 0 : -1 });
    body.replaceChildren(...linesOf(card, card.isWritable));
    showAll(actions, "button", card.buttons, (button, { action, label, rank = 0, isOff }) => {
      button.replaceChildren(rank ? element("kbd", "", `${rank + 1}`) : "", label);
      Object.assign(button.dataset, { action, rank });
      enable(button, !isOff);
    });
  });
  renderSummary(shown);
}

/** @type {(finding: Omit<Finding, keyof Span>, isWritable: boolean) => Node[]} */
function linesOf({ original, before, after, proposals: [best], ...finding }, isWritable) {
  const isMark = !/[\p{L}\p{N}]/u.test(original);
  const change = element(
    "div",
    "change",
    element("span", isMark ? "wrong mark" : "wrong", original),
  );
  if (best === undefined) change.append(say("lookAgain"));
  else change.append("→", element("span", "right", visible(best)));
  const grade = finding.suspect ? "suspect" : finding.safe ? "safe" : "unsafe";
  const badge = change.appendChild(element("span", `kind ${grade}`, say(grade)));
  badge.title = `${say(`${grade}Means`)} ${say("sureness", percent(finding.confidence))}`;
  const context = element("div", "context", excerpt(before, -CONTEXT), element("b", "", original));
  context.append(excerpt(after, CONTEXT));
  change.lang = context.lang = "zh-CN";
  const note = best === undefined || isWritable ? "" : say("notFixable");
  const kind = element("b", "", say(`kind_${finding.kind}`));
  return [change, context, element("p", "reason", kind, ` ${finding.reason} ${note}`.trimEnd())];
}

/** @type {(finding: Shown, shown: Shown[]) => (CardButton & {key: string})[]} */
function buttonsOf(finding, shown) {
  const { changes, proposals, stale, word } = finding;
  const { length } = findings.alike(finding, shown);
  /** @type {CardButton[]} */
  const buttons = changes.map((_, rank) => {
    const label = rank ? visible(proposals[rank]) : say("accept");
    return { action: "accept", label, rank, isOff: stale };
  });
  buttons.push({ action: "ignore", label: say("ignore") });
  if (word) buttons.push({ action: "protect", label: say("protect", word) });
  if (word) buttons.push({ action: "widen", label: say("otherWord") });
  if (length > 1 && changes.length) {
    const isOff = !findings.check.isComplete;
    buttons.push({ action: "acceptAlike", label: say("acceptAlike", length), isOff });
  }
  if (length > 1) buttons.push({ action: "ignoreAlike", label: say("ignoreAlike", length) });
  return buttons.map((button) => ({ ...button, key: button.action + button.label }));
}

/** List the checks that are off, and the text that was not read. */
function gaps() {
  if (!served || !draft.text) return [];
  const checks = served.known_checks.filter((name) => !runningChecks().includes(name));
  const off = [...checks.map((name) => say(`check_${name}`)), ...served.ignored_rules];
  const ofFile = draft.file?.kind === "word" ? (draft.file.gaps ?? [{ code: "unknown" }]) : [];
  const unread = new Set([...ofFile, ...findings.check.gaps].map(describe));
  return [...unread, ...off.map((name) => say("checkOff", name))];
}

/** @type {(shown: Shown[]) => void} */
function renderSummary(shown) {
  const { isComplete } = findings.check;
  const count = shown.filter((each) => !each.suspect).length;
  const ignored = findings.ignoredCount();
  const lines = gaps().map((key) => ({ key }));
  showAll(byId("gaps"), "li", lines, (line, { key }) => line.replaceChildren(key));
  const nothing = lines.length ? "noFindingsInPart" : ignored ? "noOtherFindings" : "noFindings";
  const verdict = draft.text ? (isComplete ? say(nothing) : "") : say("noText");
  byId("finding-count").textContent = shown.length ? shown.length + (isComplete ? "" : "…") : "";
  byId("no-findings").textContent = shown.length ? "" : verdict;
  enable(byId("accept-all"), count && isComplete);
  byId("accept-all").title = isComplete ? "" : say("waitsForCheck");
  if (!isComplete) byId("download").textContent = say("checkAndDownload");
  else byId("download").textContent = count ? say("acceptAndDownload", count) : say("download");
  byId("restore").hidden = !ignored;
  byId("restore").textContent = say("restore", ignored);
}
