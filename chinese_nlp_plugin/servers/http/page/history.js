// The one history. Typing, accepting, ignoring, protecting, clearing and opening are all steps.
// It is stored with its draft, so Undo works after a reload too.
//
// Besides what draft.js describes, a step may have `word` and `action`, for a change to the
// protected words, or `from`, the id of the draft that this one replaced.

import { toast } from "./dom.js";
import { draft, perform, reversed, show } from "./draft.js";
import { emit } from "./events.js";
import { sendWord } from "./served.js";
import { inverse, isCut } from "./spans.js";
import * as store from "./store.js";
import { excerpt, say } from "./strings.js";

const MOST_STEPS = 200;
const MOST_CHARACTERS = 400_000; // In all the steps of a draft but its latest.
const TYPING_PAUSE_MS = 1500; // A longer one starts a new step.
const OPPOSITE = { add: "delete", delete: "add" };

let undone = []; // What Redo makes again, the next last.
let typedAt = -Infinity;
let pending = null; // A change of the words that the server has yet to confirm.

export const canUndo = () => draft.history.length > 0 || pending !== null;
export const canRedo = () => undone.length > 0;

const sizeOf = ({ changes = [] }) =>
  changes.reduce((sum, { removed, inserted }) => sum + removed.length + inserted.length + 40, 0);

function push(step) {
  const steps = draft.history;
  let size = steps.reduce((sum, each) => sum + sizeOf(each), 0);
  while (steps.length >= MOST_STEPS || size > MOST_CHARACTERS) size -= sizeOf(steps.shift());
  steps.push(step);
}

/** Make a new step. */
export function take(step) {
  const cut = draft.ignored.filter((span) => isCut(span, step.changes ?? []));
  const whole = { releases: cut, ...step };
  undone = [];
  typedAt = -Infinity;
  push(whole);
  perform(whole);
}

/** Two changes as one, if the second goes on typing, or on deleting backwards. */
function joined(first, second) {
  if (!first.removed && !second.removed && second.start === first.start + first.inserted.length) {
    return { ...first, inserted: first.inserted + second.inserted };
  }
  if (!first.inserted && !second.inserted && second.start + second.removed.length === first.start) {
    return { ...second, removed: second.removed + first.removed };
  }
  return null;
}

/** A change by the writer's own hand. Keystrokes in a row are one step. */
export function type(change, isKeystroke) {
  const last = draft.history.at(-1);
  const goesOn = isKeystroke && performance.now() - typedAt < TYPING_PAUSE_MS;
  const spares = () =>
    !last.releases.length && !draft.ignored.some((span) => isCut(span, [change]));
  const both = goesOn && spares() && joined(last.changes[0], change);
  if (both) {
    last.changes = [both];
    perform({ changes: [change] });
  } else {
    take({ changes: [change] });
  }
  typedAt = isKeystroke ? performance.now() : -Infinity;
}

function switchTo(other) {
  typedAt = -Infinity;
  show(other);
  store.makeLatest(other);
}

/** Put a new draft with these fields on the page. The old one stays in the store. */
export function startDraft(label, fields) {
  const from = store.leave(draft);
  const history = store.isBlank(draft) ? draft.history : [{ label, from }];
  const started = store.newDraft({ ...fields, history });
  undone = [];
  store.save(started);
  switchTo(started);
}

/** Go to a stored draft, which has its own history. */
export function reopen(other) {
  store.leave(draft);
  undone = [];
  switchTo(other);
}

/** Delete a draft for good. */
export function discard(stored) {
  undone = [];
  typedAt = -Infinity;
  if (stored.id === draft.id) show(store.newDraft());
  store.remove(stored);
  emit("undone");
}

/** Run an action that may need the server, after any that is still waiting for it. */
async function inTurn(action) {
  while (pending) await pending;
  const result = action();
  if (!(result instanceof Promise)) return result;
  pending = result.finally(() => (pending = null));
  return pending;
}

/** Protect a word ("add"), or stop ("delete"). Returns whether the server did. */
export function changeWord(action, word) {
  return inTurn(async () => {
    const outcome = await sendWord(action, word);
    if (outcome === "changed") take({ label: [`step_${action}Word`, word], action, word });
    if (outcome !== "failed") toast(say(action === "add" ? "protected" : "unprotected", word));
    return outcome !== "failed";
  });
}

function nameOf({ label, changes }) {
  if (label) return say(...label);
  const [{ removed, inserted }] = changes;
  if (removed && inserted) return say("step_replace", excerpt(removed), excerpt(inserted));
  return inserted ? say("step_type", excerpt(inserted)) : say("step_delete", excerpt(removed));
}

/** Say what was undone or redone, and have its place shown. */
function announce(key, step, { changes = [], ignores = [], releases = [] } = {}) {
  const [made] = inverse(changes);
  const changed = made && { start: made.start, end: made.start + made.removed.length };
  typedAt = -Infinity;
  toast(say(key, nameOf(step)));
  emit("undone", changed ?? ignores[0] ?? releases[0]);
}

function undoSwitch(step) {
  const earlier = store.load(step.from);
  draft.history.pop();
  store.save(draft);
  if (!earlier) {
    toast(say("draftGone"));
    return emit("undone");
  }
  undone.push({ ...step, left: draft });
  store.leave(draft);
  switchTo(earlier);
  return announce("undid", step);
}

function redoSwitch({ left, ...step }) {
  left.history.push({ ...step, from: store.leave(draft) });
  store.save(left);
  switchTo(left);
  announce("redid", step);
}

/** Call `then` once the server has done the step's part, unless the history has moved on. */
function afterServer(step, action, isStillNext, then) {
  if (!step.word) return then();
  return sendWord(action, step.word).then((outcome) => {
    if (outcome !== "failed" && isStillNext()) then();
  });
}

export function undo() {
  return inTurn(() => {
    const step = draft.history.at(-1);
    if (!step) return toast(say("nothingToUndo"));
    if (step.from) return undoSwitch(step);
    return afterServer(
      step,
      OPPOSITE[step.action],
      () => draft.history.at(-1) === step,
      () => {
        undone.push(draft.history.pop());
        perform(reversed(step));
        announce("undid", step, reversed(step));
      },
    );
  });
}

export function redo() {
  return inTurn(() => {
    const step = undone.at(-1);
    if (!step) return undefined;
    if (step.left) return redoSwitch(undone.pop());
    return afterServer(
      step,
      step.action,
      () => undone.at(-1) === step,
      () => {
        push(undone.pop());
        perform(step);
        announce("redid", step, step);
      },
    );
  });
}
