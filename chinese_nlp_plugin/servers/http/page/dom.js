// Building the page. Users' text only ever enters it as text nodes.

export const byId = (id) => document.getElementById(id);

export const percent = (share) => `${Math.round(share * 100)}%`;

/** A new element with these properties and children. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const keys = new WeakMap();

/**
 * Give `parent` one child for each item. A child whose item has the same `key` as before stays
 * where it is, so a keystroke in a long text rebuilds one line, and the focus is not lost.
 */
export function showAll(parent, items, build) {
  const wanted = new Map();
  for (const { key } of items) wanted.set(key, (wanted.get(key) ?? 0) + 1);
  for (const child of [...parent.children]) {
    const left = wanted.get(keys.get(child));
    if (left) wanted.set(keys.get(child), left - 1);
    else child.remove();
  }
  let next = parent.firstElementChild;
  for (const item of items) {
    if (next && keys.get(next) === item.key) {
      next = next.nextElementSibling;
    } else {
      keys.set(parent.insertBefore(build(item), next), item.key);
    }
  }
  while (next) {
    const surplus = next;
    next = next.nextElementSibling;
    surplus.remove();
  }
}

let toastTimer;

/** Show a message for long enough to read it, or with `Infinity` until the next one. */
export function toast(message, milliseconds = 3000 + 100 * message.length) {
  byId("toast").textContent = message;
  clearTimeout(toastTimer);
  if (milliseconds === Infinity) return;
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), milliseconds);
}

/** Open or close the panel that the button `show-NAME` controls. */
export function showPanel(name, opens = byId(name).hidden) {
  byId(name).hidden = !opens;
  byId(`show-${name}`).ariaExpanded = opens;
  if (opens) byId(name).scrollIntoView({ block: "nearest" });
}

/** Hand a file to the browser to save. */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
