// Changes to a text, and how spans of it move with them. Offsets count UTF-16 units.

/** @type {(change: Change) => number} */
const endOf = (change) => change.start + change.removed.length;
/** @type {(change: Change) => number} */
const growth = (change) => change.inserted.length - change.removed.length;
const isLowSurrogate = (unit = "") => /[\udc00-\udfff]/.test(unit);

/** @type {(span: Span) => string} */
export const placeOf = ({ start, end }) => `${start}-${end}`;

/** Whether two spans share a character, or an empty one lies inside the other or equals it. */
/** @type {(one: Span, other: Span) => boolean} */
export const overlaps = (one, other) =>
  (one.start < other.end && other.start < one.end) ||
  (one.start === other.start && one.end === other.end);

/** The least change from one text to another. Given the `caret` after it, it ends no earlier. */
/** @type {(before: string, after: string, caret?: number) => Change} */
export function difference(before, after, caret = 0) {
  const shorter = Math.min(before.length, after.length);
  const longestTail = Math.min(shorter, after.length - caret);
  let tail = 0;
  while (tail < longestTail && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (tail && isLowSurrogate(after.at(-tail))) tail--;
  let start = 0;
  while (start < shorter - tail && before[start] === after[start]) start++;
  if (start && isLowSurrogate(after[start])) start--;
  /** @type {(text: string) => string} */
  const middle = (text) => text.slice(start, text.length - tail);
  return { start, removed: middle(before), inserted: middle(after) };
}

/** The same change, without what it leaves as it was. */
/** @type {(change: Change) => Change} */
export function trimmed({ start, removed, inserted }) {
  const least = difference(removed, inserted);
  return { ...least, start: start + least.start };
}

/** @type {(text: string, changes: Change[]) => string} */
export function applied(text, changes) {
  let result = "";
  let position = 0;
  for (const change of changes) {
    result += text.slice(position, change.start) + change.inserted;
    position = endOf(change);
  }
  return result + text.slice(position);
}

/** The changes that take these back. */
/** @type {(changes: Change[]) => Change[]} */
export function inverse(changes) {
  let shift = 0;
  return changes.map((change) => {
    const start = change.start + shift;
    shift += growth(change);
    return { start, removed: change.inserted, inserted: change.removed };
  });
}

/** @type {(changes: Change[], counts: (change: Change) => boolean) => number} */
const shiftBy = (changes, counts) =>
  changes.reduce((sum, change) => (counts(change) ? sum + growth(change) : sum), 0);

/** Whether any of the changes reaches into the span. */
/** @type {(span: Span, changes: Change[]) => boolean} */
export const isCut = (span, changes) =>
  changes.some((change) => overlaps(span, { start: change.start, end: endOf(change) }));

/** The spans that the changes leave whole, at their new places. */
/** @type {<T extends Span>(spans: T[], changes: Change[]) => T[]} */
export function moved(spans, changes) {
  return spans
    .filter((span) => !isCut(span, changes))
    .map((span) => {
      const shift = shiftBy(changes, (change) => endOf(change) <= span.start);
      return shift ? { ...span, start: span.start + shift, end: span.end + shift } : span;
    });
}

/** Where a caret stands after the changes: behind any that it was in. */
/** @type {(caret: number, changes: Change[]) => number} */
export function movedCaret(caret, changes) {
  const around = changes.find((change) => change.start < caret && caret < endOf(change));
  const at = around ? endOf(around) : caret;
  return at + shiftBy(changes, (change) => endOf(change) <= at);
}

/** Whether the change lies within one of the ranges `[start, end]`. */
/** @type {(ranges: number[][], change: Change) => boolean} */
export const isWithin = (ranges, change) =>
  ranges.some(([start, end]) => start <= change.start && endOf(change) <= end);

/** Ranges `[start, end]` that grow and shrink with the changes within them, even to nothing. */
/** @type {(ranges: number[][], changes: Change[]) => number[][]} */
export function stretched(ranges, changes) {
  return ranges.map(([start, end]) => [
    start + shiftBy(changes, (change) => change.start < start),
    end + shiftBy(changes, (change) => change.start <= end),
  ]);
}

/** Whether no sentence ends between a span and a change that has been made to the text. */
/** @type {(text: string, span: Span, change: Change) => boolean} */
export function isInSentenceOf(text, { start, end }, change) {
  const between = text.slice(Math.min(end, change.start), Math.max(start, change.start));
  return !/[。！？]|\n\n/.test(between);
}
