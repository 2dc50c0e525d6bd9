// How the page's modules hear of one another. types.d.ts lists the events.

/** @type {Map<string, Function[]>} */
const listeners = new Map();

/** @type {<E extends keyof Events>(name: E, listener: (...values: Events[E]) => void) => void} */
export function on(name, listener) {
  listeners.set(name, [...(listeners.get(name) ?? []), listener]);
}

/** @type {<E extends keyof Events>(name: E, ...values: Events[E]) => void} */
export function emit(name, ...values) {
  for (const listener of listeners.get(name) ?? []) listener(...values);
}
