// Building the page. Users' text only ever enters it as text nodes.

/** @type {<I extends string>(id: I) => I extends keyof Elements ? Elements[I] : HTMLElement} */
export const byId = (id) => /** @type {any} */ (document.getElementById(id));

/** @type {(share: number) => string} */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** @type {(tag: string, className?: string, ...children: (Node | string)[]) => HTMLElement} */
export function element(tag, className = "", ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

/** Switch a button off or on. Unlike `disabled`, this leaves the focus on it. */
/** @type {(button: HTMLElement, isEnabled: unknown) => void} */
export function enable(button, isEnabled) {
  button.ariaDisabled = String(!isEnabled);
}

const drawn = new WeakMap(); // For each parent, its children and what they show, by key.

/**
 * Give `parent` one child for each item. A child stays for as long as its item's `key` does, and
 * is filled again only if the item changes. If the focus goes with a child, its list takes it.
 * @template {{key: string}} T
 * @param {HTMLElement} parent
 * @param {string} tag
 * @param {T[]} items
 * @param {(child: HTMLElement, item: T) => void} fill
 */
export function showAll(parent, tag, items, fill) {
  const hadFocus = parent.contains(document.activeElement);
  const before = drawn.get(parent) ?? new Map();
  const now = new Map(items.map(({ key }) => [key, before.get(key) ?? { node: element(tag) }]));
  for (const [key, { node }] of before) if (!now.has(key)) node.remove();
  let next = parent.firstElementChild;
  for (const item of items) {
    const child = now.get(item.key);
    if (child.node === next) next = child.node.nextElementSibling;
    else parent.insertBefore(child.node, next);
    const content = document.documentElement.lang + JSON.stringify(item);
    if (content !== child.content) fill(child.node, item);
    child.content = content;
  }
  drawn.set(parent, now);
  if (hadFocus && document.activeElement === document.body) {
    /** @type {HTMLElement} */ (parent.closest(".list")).focus({ preventScroll: true });
  }
}

let toastTimer = 0;

/** Show a message for long enough to read it, and with it a button that takes the deed back. */
/** @type {(message: string, button?: {label: string, action: () => void}) => void} */
export function toast(message, button) {
  byId("toast").textContent = message;
  if (button) {
    byId("toast").appendChild(element("button", "", button.label)).onclick = () => {
      toast("");
      button.action();
    };
  }
  clearTimeout(toastTimer);
  if (!message || message.endsWith("…")) return; // It tells of work under way, until the next one.
  toastTimer = setTimeout(toast, (button ? 8000 : 3000) + 100 * message.length, "");
}

/** Open or close the panel that the button `show-NAME` controls. */
/** @type {(name: string, opens?: boolean) => void} */
export function showPanel(name, opens = Boolean(byId(name).hidden)) {
  byId(name).hidden = !opens;
  byId(`show-${name}`).ariaExpanded = String(opens);
  if (opens) byId(name).scrollIntoView({ block: "nearest" });
}

/** Hand a file to the browser to save. */
/** @type {(blob: Blob, name: string) => void} */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
