// The draft on the page. It changes only by steps, which history.js records.
//
// A step is `{label, changes, ignores, releases}`, of which all but the label may be left out:
//   label     what it is called: the arguments of `say`
//   changes   to the text
//   ignores   spans that it ignores, in the text after it
//   releases  spans that are no longer ignored, in the text before it

import { emit } from "./events.js";
import * as spans from "./spans.js";
import * as store from "./store.js";

// What no run of a Word file can hold, and the signs that stand for its breaks and objects.
const NOT_IN_A_RUN = /[\0-\x1f\ufffc\ufffe\uffff↵▣]/;

export let draft = store.newDraft();

export function show(other) {
  draft = other;
  store.hold(draft);
  emit("draft");
}

/** The change in a form that the draft's file can take, or null if there is none. */
export function fitted(change) {
  if (!draft.editable) return change;
  const fits = (each) => !NOT_IN_A_RUN.test(each.inserted) && spans.isWithin(draft.editable, each);
  return [change, spans.trimmed(change)].find(fits) ?? null;
}

export function perform({ changes = [], ignores = [], releases = [] }) {
  const before = draft.text;
  const stays = (span) =>
    !releases.some(({ start, end }) => start === span.start && end === span.end);
  draft.text = spans.applied(before, changes);
  draft.ignored = [...spans.moved(draft.ignored.filter(stays), changes), ...ignores];
  draft.editable &&= spans.stretched(draft.editable, changes);
  store.save(draft);
  emit("step", changes, before);
}

/** The step that takes this one back. */
export function reversed({ changes = [], ignores, releases }) {
  return { changes: spans.inverse(changes), ignores: releases, releases: ignores };
}
