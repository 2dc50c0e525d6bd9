// Requests to the server that served this page.

const SILENCE_MS = 60_000; // After so long without a word from it, a request is given up.
const MS_PER_CHARACTER = 5; // To make a Word file, the server may have to check its text again.

/**
 * A request failed. `state` is "offline", "busy", "silent", "broken" for a fault of the server or
 * its settings, or "refused" for one of the request.
 */
export class Failure extends Error {
  constructor(state, message = "") {
    super(message);
    this.state = state;
  }
}

/** What the network gives, unless it fails or takes too long. */
function inTime(promise, milliseconds = SILENCE_MS) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Failure("silent")), milliseconds);
    promise.then(resolve, () => reject(new Failure("offline"))).finally(() => clearTimeout(timer));
  });
}

async function request(path, { milliseconds, ...options } = {}) {
  const giveUp = new AbortController();
  const answer = fetch(path, { signal: giveUp.signal, ...options });
  const response = await inTime(answer, milliseconds).catch((failure) => {
    giveUp.abort();
    throw failure;
  });
  if (response.ok) return response;
  const body = await inTime(response.text());
  const isJson = response.headers.get("Content-Type") === "application/json";
  const state = { 500: "broken", 502: "offline", 503: "busy", 504: "silent" }[response.status];
  throw new Failure(
    state ?? "refused",
    isJson ? JSON.parse(body).error : body.replace(/^Error: /, ""),
  );
}

function post(path, fields, options) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(fields), ...options });
}

export const settings = async () => inTime((await request("page/settings")).json());

export const openFile = async (fields) => inTime((await post("page/open", fields)).json());

/** The file's `blob`, and the key of a `note` about it, which may be empty. */
export async function saveFile(fields) {
  const milliseconds = SILENCE_MS + MS_PER_CHARACTER * fields.text.length;
  const response = await post("page/save", fields, { milliseconds });
  return { blob: await inTime(response.blob()), note: response.headers.get("Page-Note") };
}

/** `action` is "add" or "delete". Returns whether the list has changed. */
export async function changeWord(action, word) {
  const options = { method: "POST", body: new URLSearchParams({ word }) };
  const { added, deleted } = await inTime((await request(`v2/words/${action}`, options)).json());
  return Boolean(added || deleted);
}

/** Yield each part of a long answer as it arrives. The last has a `progress` of 1. */
export async function* stream(path, fields, signal) {
  const response = await post(path, fields, { signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (;;) {
    const { value, done } = await inTime(reader.read());
    if (done) throw new Failure("offline");
    const lines = (pending + value).split("\n");
    pending = lines.pop();
    for (const line of lines) {
      const part = JSON.parse(line);
      if (part.error) throw new Failure("refused", part.error);
      yield part;
      if (part.progress === 1) return;
    }
  }
}
