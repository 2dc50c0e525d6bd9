// Requests to the server that served this page.

/** A request failed. `state` is "offline", "busy" or "refused". */
export class Failure extends Error {
  constructor(state, message = "") {
    super(message);
    this.state = state;
  }
}

async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Failure("offline");
  });
  if (response.ok) return response;
  const body = await response.text();
  const isJson = response.headers.get("Content-Type") === "application/json";
  const state = response.status === 503 ? "busy" : "refused";
  throw new Failure(state, isJson ? JSON.parse(body).error : body);
}

function post(path, fields, signal) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(fields), signal });
}

export const settings = async () => (await request("page/settings")).json();

export const openFile = async (file) => (await post("page/open", file)).json();

export const saveFile = async (file, text) => (await post("page/save", { ...file, text })).blob();

/** `action` is "add" or "delete". */
export function changeWord(action, word) {
  return request(`v2/words/${action}`, { method: "POST", body: new URLSearchParams({ word }) });
}

/** Yield each `{progress, spans}` of a long answer as it arrives. The last has a progress of 1. */
export async function* stream(path, fields, signal) {
  const response = await post(path, fields, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (;;) {
    const { value, done } = await reader.read().catch(() => ({ done: true }));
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
