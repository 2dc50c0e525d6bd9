// Changes to a text, and how spans of it move with them. Offsets count UTF-16 units.
// A change is `{start, removed, inserted}`. A list of changes is in order, and all its offsets
// are those of the text before any of them.

const SENTENCE_END = /[。！？]|\n\n/g;
const LONGEST_SENTENCE = 500;

const endOf = (change) => change.start + change.removed.length;
const growth = (change) => change.inserted.length - change.removed.length;
const isLowSurrogate = (unit = "") => /[\udc00-\udfff]/.test(unit);

/** Whether two spans share a character, or an empty one lies inside the other or equals it. */
export const overlaps = (one, other) =>
  (one.start < other.end && other.start < one.end) ||
  (one.start === other.start && one.end === other.end);

/** The least change from one text to another. Given the `caret` after it, it ends no earlier. */
export function difference(before, after, caret = 0) {
  const shorter = Math.min(before.length, after.length);
  const longestTail = Math.min(shorter, after.length - caret);
  let tail = 0;
  while (tail < longestTail && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (tail && isLowSurrogate(after.at(-tail))) tail--;
  let start = 0;
  while (start < shorter - tail && before[start] === after[start]) start++;
  if (start && isLowSurrogate(after[start])) start--;
  const middle = (text) => text.slice(start, text.length - tail);
  return { start, removed: middle(before), inserted: middle(after) };
}

/** The same change, without what it leaves as it was. */
export function trimmed({ start, removed, inserted }) {
  const least = difference(removed, inserted);
  return { ...least, start: start + least.start };
}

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
export function inverse(changes) {
  let shift = 0;
  return changes.map((change) => {
    const start = change.start + shift;
    shift += growth(change);
    return { start, removed: change.inserted, inserted: change.removed };
  });
}

const shiftBy = (changes, counts) =>
  changes.reduce((sum, change) => (counts(change) ? sum + growth(change) : sum), 0);

/** Whether any of the changes reaches into the span. */
export const isCut = (span, changes) =>
  changes.some((change) => overlaps(span, { start: change.start, end: endOf(change) }));

/** The spans that the changes leave whole, at their new places. */
export function moved(spans, changes) {
  return spans
    .filter((span) => !isCut(span, changes))
    .map((span) => {
      const shift = shiftBy(changes, (change) => endOf(change) <= span.start);
      return shift ? { ...span, start: span.start + shift, end: span.end + shift } : span;
    });
}

/** Where a caret stands after the changes: behind any that it was in. */
export function movedCaret(caret, changes) {
  const around = changes.find((change) => change.start < caret && caret < endOf(change));
  const at = around ? endOf(around) : caret;
  return at + shiftBy(changes, (change) => endOf(change) <= at);
}

/** Whether the change lies within one of the ranges `[start, end]`. */
export const isWithin = (ranges, change) =>
  ranges.some(([start, end]) => start <= change.start && endOf(change) <= end);

/** Ranges `[start, end]` that grow and shrink with the changes within them, even to nothing. */
export function stretched(ranges, changes) {
  return ranges.map(([start, end]) => [
    start + shiftBy(changes, (change) => change.start < start),
    end + shiftBy(changes, (change) => change.start <= end),
  ]);
}

/** The span of the sentences of `text` that a change touches. */
export function sentencesAround(text, change) {
  const from = Math.max(change.start - LONGEST_SENTENCE, 0);
  const last = [...text.slice(from, change.start).matchAll(SENTENCE_END)].at(-1);
  const next = text.slice(endOf(change), endOf(change) + LONGEST_SENTENCE).search(SENTENCE_END);
  return {
    start: from + (last ? last.index + last[0].length : 0),
    end: endOf(change) + (next < 0 ? LONGEST_SENTENCE : next + 1),
  };
}
