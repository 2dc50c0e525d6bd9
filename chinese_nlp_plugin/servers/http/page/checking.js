// Keeping findings or entities up to date: the text goes to the server when its writer pauses.

import { explain } from "./causes.js";
import { percent } from "./dom.js";
import { draft } from "./draft.js";
import { emit, on } from "./events.js";
import { loadServed, served } from "./served.js";
import { Failure, stream } from "./server.js";
import { moved, placeOf } from "./spans.js";
import { characters, say } from "./strings.js";

const RETRY_MS = 2000;
const SLOW_MS = 10_000;

let lastId = 0;

/** What one route of the server finds in the draft. Spans stay until new ones arrive. */
/** @template {Found} T */
export class Check {
  /** @type {T[]} */
  spans = [];
  /** @type {Cause[]} */
  gaps = []; // What the server did not read.
  state = "loading"; // Or "checking", "slow", "ready", or that of the failure.
  progress = 0; // It is 1 once the spans are all those of the text as it stands.
  /** @type {Failure | null} */
  failure = null;
  /** @type {((value?: unknown) => void)[]} */
  waiters = [];
  #timer = 0;
  #request = new AbortController();

  /** @param {string} route @param {() => object} options */
  constructor(route, options) {
    this.route = route;
    this.options = options;
    on("draft", () => Object.assign(this, { spans: [], gaps: [] }));
    on("step", ({ changes = [] }) => (this.spans = moved(this.spans, changes)));
  }

  get isComplete() {
    return this.progress === 1;
  }

  get message() {
    if (!this.failure) return say(this.state, this.progress ? percent(this.progress) : "");
    return say(this.state === "refused" ? "notChecked" : "willRetry", explain(this.failure));
  }

  /** Wait until the check is complete, or has failed. */
  async outcome() {
    if (this.isComplete || this.state === "refused") return;
    await new Promise((resolve) => this.waiters.push(resolve));
  }

  /** Drop the request under way, and make another after `delay`, unless that is null. */
  /** @param {number | null} delay */
  restart(delay) {
    this.#request.abort();
    this.#request = new AbortController();
    clearTimeout(this.#timer);
    this.progress = 0;
    if (["ready", "refused"].includes(this.state)) this.#report("checking");
    if (delay !== null) this.#timer = setTimeout(() => this.#run(this.#request), delay);
  }

  /** @param {string} state @param {Failure | null} failure */
  #report(state, failure = null) {
    Object.assign(this, { state, failure });
    if (failure || this.isComplete) for (const resolve of this.waiters.splice(0)) resolve();
  }

  /** @param {AbortController} request */
  async #run(request) {
    this.#timer = setTimeout(() => {
      if (!this.failure) this.#report("slow");
      emit("checked");
    }, SLOW_MS);
    try {
      if (!served) await loadServed();
      const value = served.max_characters;
      if (characters(draft.text) > value) throw new Failure("refused", { code: "too-long", value });
      const fields = { text: draft.text, name: draft.file?.name, ...this.options() };
      for await (const report of stream(this.route, fields, request)) {
        if (report.stamp && report.stamp !== served.stamp) await loadServed();
        if (request !== this.#request) return;
        clearTimeout(this.#timer);
        this.#take(report);
      }
    } catch (failure) {
      if (request !== this.#request) return;
      if (!(failure instanceof Failure)) throw failure;
      this.restart(failure.state === "refused" ? null : RETRY_MS);
      this.#report(failure.state, failure);
      emit("checked");
    }
  }

  /** @param {Progress<T>} report */
  #take({ progress, spans, covered, gaps }) {
    const ids = new Map(this.spans.map((span) => [placeOf(span), span.id]));
    for (const span of spans) {
      span.id = ids.get(placeOf(span)) ?? ++lastId;
      ids.delete(placeOf(span));
    }
    const kept = this.spans.filter(
      (span) => !covered.some(([start, end]) => span.start < end && start < span.end),
    );
    this.spans = kept.concat(spans).sort((a, b) => a.start - b.start || b.end - a.end);
    Object.assign(this, { progress, gaps });
    this.#report(this.isComplete ? "ready" : "checking");
    emit("checked");
  }
}
