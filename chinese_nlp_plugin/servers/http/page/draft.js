// The draft on the page. It changes only by steps, which history.js records.

import { toast } from "./dom.js";
import { emit, on } from "./events.js";
import * as spans from "./spans.js";
import * as store from "./store.js";
import { say } from "./strings.js";

// What no run of a Word file can hold, and the signs that stand for its breaks and objects.
const NOT_IN_A_RUN = /[\p{Cc}\ufffc\ufffe\uffff↵▣]/u;

export let draft = store.newDraft();

/** @type {(other: Draft) => void} */
export function show(other) {
  draft = other;
  store.claim(draft);
  emit("draft");
}

/** Show a draft that the user chose, or say that it is gone. The old one stays in the store. */
/** @type {(other: Draft | null) => void} */
export function open(other) {
  if (!other) return toast(say("draftGone"));
  store.makeLatest(other);
  show(other);
}

/** The change in a form that the draft's file can take, or null if there is none. */
/** @type {(change: Change) => Change | null} */
export function fitted(change) {
  const { editable } = draft;
  if (!editable) return change;
  /** @type {(each: Change) => boolean} */
  const fits = (each) => !NOT_IN_A_RUN.test(each.inserted) && spans.isWithin(editable, each);
  return [change, spans.trimmed(change)].find(fits) ?? null;
}

/** @type {(step: Step) => void} */
export function perform(step) {
  const { changes = [], ignores = [], releases = [] } = step;
  const released = new Set(releases.map(spans.placeOf));
  const ignored = draft.ignored.filter((span) => !released.has(spans.placeOf(span)));
  draft.text = spans.applied(draft.text, changes);
  draft.ignored = [...spans.moved(ignored, changes), ...ignores];
  draft.editable &&= spans.stretched(draft.editable, changes);
  store.save(draft);
  emit("step", step);
}

on("replaced", (key) => {
  if (key !== `draft/${draft.id}`) return;
  const stored = store.load(draft.id);
  if (!stored) {
    show(store.newDraft());
    toast(say("draftGone"));
  } else if (stored.text === draft.text) {
    Object.assign(draft, { history: stored.history, undone: stored.undone });
  } else {
    // Its writer had not yet seen the seal, as tabs share the storage with a delay. Keep both.
    store.seal(draft);
    store.save(draft);
  }
});
