// Undo and Redo. Each draft has its own history, which is stored with it and holds only changes to
// its text and to what is ignored in it. Nothing here waits for anything.

import { toast } from "./dom.js";
import { draft, perform } from "./draft.js";
import { emit, on } from "./events.js";
import { inverse, isCut } from "./spans.js";
import * as store from "./store.js";
import { excerpt, say } from "./strings.js";

const MOST_STEPS = 200;
const MOST_CHARACTERS = 400_000; // In all the steps of a draft but its latest.
const MOST_INHERITED = 10_000; // The same for a copy, whose original keeps the whole history.
const LEAST_TO_KEEP = 10; // So few characters are not worth a draft of their own.
const TYPING_PAUSE_MS = 1500; // A longer one starts a new step.

let typedAt = -Infinity;

/** @type {(steps: Step[], side: "removed" | "inserted") => number} */
const count = (steps, side) =>
  steps.flatMap(({ changes = [] }) => changes).reduce((sum, each) => sum + each[side].length, 0);

/** Make a new step. If it loses more text than it keeps, it goes into a copy of the draft. */
/** @type {(step: Step) => void} */
export function take(step) {
  const removed = count([step], "removed");
  const lost = removed + count(draft.undone, "inserted");
  if (lost >= Math.max(draft.text.length - removed, LEAST_TO_KEEP)) store.seal(draft);
  const steps = draft.history.slice(1 - MOST_STEPS);
  const most = store.canChange(draft) ? MOST_CHARACTERS : MOST_INHERITED;
  while (count(steps, "removed") + count(steps, "inserted") > most) steps.shift();
  const releases = draft.ignored.filter((span) => isCut(span, step.changes ?? []));
  const whole = { releases, ...step };
  Object.assign(draft, { history: [...steps, whole], undone: [] });
  perform(whole);
}

/** Two changes as one, if the second goes on typing, or on deleting backwards. */
/** @type {(first: Change, second: Change) => Change | null} */
function joined(first, second) {
  if (!first.removed && !second.removed && second.start === first.start + first.inserted.length) {
    return { ...first, inserted: first.inserted + second.inserted };
  }
  if (!first.inserted && !second.inserted && second.start + second.removed.length === first.start) {
    return { ...second, removed: second.removed + first.removed };
  }
  return null;
}

/** Record a change by the writer's own hand. Keystrokes in a row are one step. */
/** @type {(change: Change, isKeystroke: boolean) => void} */
export function type(change, isKeystroke) {
  const { changes } = draft.history.at(-1) ?? {};
  const goesOn = isKeystroke && performance.now() - typedAt < TYPING_PAUSE_MS;
  const isPlain = store.canChange(draft) && !draft.ignored.some((span) => isCut(span, [change]));
  const both = goesOn && isPlain && changes && joined(changes[0], change);
  if (both) {
    changes[0] = both;
    perform({ changes: [change] });
  } else {
    take({ changes: [change] });
  }
  if (isKeystroke && !draft.history.at(-1)?.releases?.length) typedAt = performance.now();
}

/** @type {(step: Step) => string} */
export function nameOf({ label, changes = [] }) {
  if (label) return say(...label);
  const [{ removed, inserted }] = changes;
  if (removed && inserted) return say("step_replace", excerpt(removed), excerpt(inserted));
  return inserted ? say("step_type", excerpt(inserted)) : say("step_delete", excerpt(removed));
}

/** Perform an old step or its reverse, and have its place shown. */
/** @type {(step: Step, message: string) => void} */
function replay({ changes = [], ignores = [], releases = [] }, message) {
  perform({ changes, ignores, releases });
  toast(message);
  const [made] = changes.map(({ start, inserted }) => ({ start, end: start + inserted.length }));
  emit("undone", made ?? ignores[0] ?? releases[0]);
}

export function undo() {
  const step = draft.history.pop();
  if (!step) return toast(say("nothingToUndo"));
  draft.undone.push(step);
  const changes = inverse(step.changes ?? []);
  replay({ changes, ignores: step.releases, releases: step.ignores }, say("undid", nameOf(step)));
}

export function redo() {
  const step = draft.undone.pop();
  if (!step) return;
  draft.history.push(step);
  replay(step, say("redid", nameOf(step)));
}

on("step", () => (typedAt = -Infinity));
on("draft", () => (typedAt = -Infinity));
