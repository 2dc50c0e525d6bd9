// Requests to the server that served this page.

const SILENCE_MS = 60_000; // After so long without a word from it, a request is given up.
const MS_PER_CHARACTER = 5; // To make a Word file, the server may have to check its text again.
/** @type {Record<number, string>} */
const STATES = { 500: "broken", 502: "offline", 503: "busy", 504: "silent" };

/** A request failed. `state` is one of `STATES`, or "refused" if the request was at fault. */
export class Failure extends Error {
  /** @param {string} state @param {Cause} why */
  constructor(state, why = { code: state }) {
    super(state);
    this.state = state;
    this.why = why;
  }
}

/** Wait for the network, unless it fails or takes too long. */
/** @type {<T>(promise: Promise<T>, milliseconds?: number) => Promise<T>} */
function inTime(promise, milliseconds = SILENCE_MS) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Failure("silent")), milliseconds);
    promise.then(resolve, () => reject(new Failure("offline"))).finally(() => clearTimeout(timer));
  });
}

/** @type {(route: string, fields?: object, control?: AbortController, ms?: number) => Promise<Response>} */
async function send(route, fields, control = new AbortController(), milliseconds = SILENCE_MS) {
  const method = fields ? "POST" : "GET";
  const request = { method, body: JSON.stringify(fields), signal: control.signal };
  const response = await inTime(fetch(`page/${route}`, request), milliseconds).catch((failure) => {
    control.abort();
    throw failure;
  });
  if (response.ok) return response;
  const body = await inTime(response.json()).catch(() => ({})); // A proxy's may not be JSON.
  throw new Failure(STATES[response.status] ?? "refused", body.why);
}

/** @type {(route: string, fields?: object) => Promise<any>} */
export const ask = async (route, fields) => inTime((await send(route, fields)).json());

/** Returns the file's `blob`, and the key of a `note` about it, which may be empty. */
/** @param {{text: string} & Record<string, unknown>} fields */
export async function saveFile(fields) {
  const milliseconds = SILENCE_MS + MS_PER_CHARACTER * fields.text.length;
  const response = await send("save", fields, undefined, milliseconds);
  return { blob: await inTime(response.blob()), note: response.headers.get("Page-Note") ?? "" };
}

/** Yield each line of a long answer as it arrives. The last has a `progress` of 1. */
/** @type {(route: string, fields: object, control: AbortController) => AsyncIterable<Progress<any>>} */
export async function* stream(route, fields, control) {
  const body = /** @type {ReadableStream} */ ((await send(route, fields, control)).body);
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (;;) {
    const { value, done } = await inTime(reader.read());
    if (done) throw new Failure("offline");
    const lines = (pending + value).split("\n");
    pending = lines.pop() ?? "";
    for (const report of lines.map((line) => JSON.parse(line))) {
      if (report.status) throw new Failure(STATES[report.status] ?? "refused", report.why);
      yield report;
      if (report.progress === 1) return;
    }
  }
}
