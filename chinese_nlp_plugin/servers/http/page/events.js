// How the page's modules hear of one another.
//
//   draft      another draft is on the page
//   step       the draft has changed; the listener gets the changes and the text before it
//   undone     a step was taken back or made again; the listener gets its span, if it has one
//   composing  an input method has started, gone on or finished
//   settings   something that bears on the check has changed
//   protected  the server has protected a word, which the listener gets
//   checked    the check has gone further, or failed
//   stored     the browser has kept something, or failed to

const listeners = new Map();

export function on(names, listener) {
  for (const name of names.split(" ")) {
    listeners.set(name, [...(listeners.get(name) ?? []), listener]);
  }
}

export function emit(name, ...values) {
  for (const listener of listeners.get(name) ?? []) listener(...values);
}
