// Keeping a view up to date: the text goes to the server when its writer pauses.
//
// A view is `{route, options(), spans, isComplete}`. Its spans stay until new ones arrive.

import { explain } from "./causes.js";
import { percent } from "./dom.js";
import { draft } from "./draft.js";
import { emit } from "./events.js";
import { loadServed, served } from "./served.js";
import * as server from "./server.js";
import { characters, say } from "./strings.js";

const RETRY_MS = 2000;
const SLOW_MS = 10_000;

let timer;
let underWay = new AbortController();
const waiters = [];

/** `state` is "loading", "checking", "slow", "ready", or that of a `failure`. */
export const status = { state: "loading", progress: 0, failure: null };

export function statusMessage() {
  const { state, progress, failure } = status;
  if (failure) return say(state === "refused" ? "notChecked" : "willRetry", explain(failure));
  return say(state, progress ? percent(progress) : "");
}

function report(state, { progress = 0, failure = null } = {}) {
  Object.assign(status, { state, progress, failure });
  if (failure || state === "ready") for (const resolve of waiters.splice(0)) resolve(failure);
  emit("checked");
}

/** Wait for the end of a check that is not complete. Gives its failure, or null. */
export async function nextOutcome() {
  return status.state === "refused"
    ? status.failure
    : new Promise((resolve) => waiters.push(resolve));
}

/** Drop the check under way, and start another after `delay`, unless that is null. */
export function checkAfter(view, delay) {
  underWay.abort();
  clearTimeout(timer);
  view.isComplete = false;
  if (["ready", "checking", "refused"].includes(status.state)) {
    Object.assign(status, { state: "checking", progress: 0, failure: null });
  }
  if (delay !== null) timer = setTimeout(check, delay, view);
}

async function check(view) {
  underWay = new AbortController();
  const { signal } = underWay;
  let slowTimer;
  const watch = () => {
    clearTimeout(slowTimer);
    slowTimer = setTimeout(() => signal.aborted || status.failure || report("slow"), SLOW_MS);
  };
  try {
    watch();
    if (!served) await loadServed();
    signal.throwIfAborted();
    if (characters(draft.text) > served.max_characters) {
      throw new server.Failure(
        "refused",
        `the limit is ${served.max_characters.toLocaleString("en")}`,
      );
    }
    await fetchSpans(view, signal, watch);
  } catch (failure) {
    if (signal.aborted) return;
    if (!(failure instanceof server.Failure)) throw failure;
    report(failure.state, { failure });
    if (failure.state !== "refused") checkAfter(view, RETRY_MS);
  } finally {
    clearTimeout(slowTimer);
  }
}

async function fetchSpans(view, signal, onPart) {
  const fields = { text: draft.text, name: draft.file?.name, ...view.options() };
  let earlier = view.spans;
  let fresh = [];
  for await (const { progress, spans, covered, stamp } of server.stream(
    view.route,
    fields,
    signal,
  )) {
    onPart();
    if (stamp && stamp !== served.stamp) await loadServed();
    signal.throwIfAborted();
    const isCovered = (span) =>
      covered.some(([start, end]) => span.start < end && start < span.end);
    earlier = progress === 1 ? [] : earlier.filter((span) => !isCovered(span));
    fresh = fresh.concat(spans);
    view.spans = earlier.concat(fresh).sort((a, b) => a.start - b.start || b.end - a.end);
    view.isComplete = progress === 1;
    report(view.isComplete ? "ready" : "checking", { progress });
  }
}
