// The findings of the draft: which are shown, which is chosen, and which can be accepted.
// A finding belongs to one version of its sentence. Once that changes it is `stale`: it stays in
// sight until the next check replaces it, but cannot be accepted.

import { draft, fitted } from "./draft.js";
import { on } from "./events.js";
import { choices, runningChecks } from "./served.js";
import { moved, overlaps, sentencesAround } from "./spans.js";

export const view = { route: "page/check", options: choices, spans: [], isComplete: false };

let chosenSpan = null;

const isIgnored = (finding) => draft.ignored.some((span) => overlaps(span, finding));

/** The changes that its replacements ask for, as far as the file can take them. */
function changesOf({ start, original, replacements }) {
  const changes = replacements.map((inserted) => fitted({ start, removed: original, inserted }));
  return changes.includes(null) ? changes.slice(0, changes.indexOf(null)) : changes;
}

function current() {
  if (!view.spans.length) return [];
  const running = runningChecks();
  return view.spans.filter((each) => !each.check || running.includes(each.check));
}

/** The findings on the page, in order. Each has its `changes`, and with none it is a suspect. */
export function shown() {
  return current()
    .filter((finding) => !isIgnored(finding))
    .map((finding) => {
      const changes = changesOf(finding);
      return { ...finding, changes, suspect: finding.suspect || !changes.length };
    });
}

export const ignoredCount = () => current().filter(isIgnored).length;

/** Those that Accept all takes. */
export const edits = (findings = shown()) =>
  findings.filter((each) => !each.suspect && !each.stale);

export const chosenIndex = (findings) =>
  chosenSpan ? findings.findIndex((finding) => overlaps(finding, chosenSpan)) : -1;

/** Choose the finding at a span, now or when it appears. */
export function choose(span) {
  chosenSpan = span ? { start: span.start, end: span.end } : null;
}

on("step", (changes, before) => {
  if (!changes.length) return;
  const sentences = changes.map((change) => sentencesAround(before, change));
  const isTouched = ({ start, end }) =>
    sentences.some((each) => start < each.end && each.start < end);
  const marked = view.spans.map((each) => (isTouched(each) ? { ...each, stale: true } : each));
  view.spans = moved(marked, changes);
  chosenSpan &&= moved([chosenSpan], changes)[0];
});
on("protected", (word) => {
  const around = ({ start, end }) =>
    draft.text.slice(Math.max(end - word.length, 0), start + word.length);
  view.spans = view.spans.filter((finding) => !around(finding).includes(word));
});
on("draft", () => {
  view.spans = [];
  chosenSpan = null;
});
