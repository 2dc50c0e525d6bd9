// The findings of the draft: which are shown, which is chosen, and which can be accepted.
//
// A finding belongs to the text and the settings that it was made for. When either changes, it is
// `stale`: it stays in sight until the next check replaces it, but cannot be accepted. The one
// exception keeps reviewing quick: accepting a finding spares the `local` ones of other sentences.

import { Check } from "./checking.js";
import { draft, fitted } from "./draft.js";
import { on } from "./events.js";
import { choices, runningChecks } from "./served.js";
import { isInSentenceOf, moved, overlaps } from "./spans.js";

/** @type {Check<Finding>} */
export const check = new Check("check", choices);

/** @type {Span | undefined} */
let chosenSpan;

/** @type {(finding: Finding) => boolean} */
const isIgnored = (finding) => draft.ignored.some((span) => overlaps(span, finding));

/** @type {(finding: Finding) => Change[]} */
function changesOf({ start, end, replacements }) {
  const removed = draft.text.slice(start, end);
  const changes = replacements.map((inserted) => fitted({ start, removed, inserted }));
  const fitting = changes.filter((change) => change !== null);
  return fitting.filter((change, rank) => change === changes[rank]);
}

function current() {
  const running = check.spans.length ? runningChecks() : [];
  return check.spans.filter((each) => !each.check || running.includes(each.check));
}

/** The findings on the page, in order. One with no `changes` is a suspect. */
/** @type {() => Shown[]} */
export function shown() {
  const findings = current().filter((finding) => !isIgnored(finding));
  return findings.map((finding) => {
    const changes = changesOf(finding);
    return { ...finding, changes, suspect: finding.suspect || !changes.length };
  });
}

export const ignoredCount = () => current().filter(isIgnored).length;

/** The findings that have the same rule, the same words and the same proposal as this one. */
/** @type {(finding: Finding, findings?: Shown[]) => Shown[]} */
export const alike = ({ rule, original, proposals }, findings = shown()) =>
  findings.filter(
    (each) =>
      each.rule === rule && each.original === original && each.proposals[0] === proposals[0],
  );

/** @type {(findings: Finding[]) => number} */
export const chosenIndex = (findings) =>
  findings.findIndex((finding) => chosenSpan && overlaps(finding, chosenSpan));

/** Choose the finding at a span, now or when it appears. */
/** @type {(span?: Span) => void} */
export function choose(span) {
  chosenSpan = span && { start: span.start, end: span.end };
}

on("step", ({ label, changes = [] }) => {
  if (!changes.length) return;
  const isAccepted = label?.[0] === "step_accept";
  for (const each of check.spans) {
    each.stale ||= !isAccepted || !each.local || isInSentenceOf(draft.text, each, changes[0]);
  }
  chosenSpan &&= moved([chosenSpan], changes)[0];
});
on("settings", () => {
  for (const each of check.spans) each.stale = true;
});
on("protected", (word) => {
  /** @type {(span: Span) => string} */
  const around = ({ start, end }) =>
    draft.text.slice(Math.max(end - word.length, 0), start + word.length);
  check.spans = check.spans.filter((finding) => !around(finding).includes(word));
});
on("draft", choose);
