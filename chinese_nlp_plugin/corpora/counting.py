"""Counting the words of a corpus, for the corrector's reranker."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise

from chinese_nlp_plugin.storage.hashed_counts import Arrays
from chinese_nlp_plugin.storage.word_counts import LONGEST_WORD, pack_counts, pair_key, skeleton
from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.text.lexicon import new_tokenizer

MOST_ENTRIES = 1_900_000  # Of pairs, and of triples. Each takes three bytes.
_JIEBA_WEIGHT = 0.1  # jieba's counts come from a larger and older corpus.
_JIEBA_NOISE = 3  # Entries with this count or less include misspellings.


def _commonest(counts: Counter[str]) -> Mapping[str, float]:
    """Drop the rarest entries, until at most ``MOST_ENTRIES`` are left."""
    entries_by_count, least, left = Counter(counts.values()), 1, len(counts)
    while left > MOST_ENTRIES:
        left -= entries_by_count[least]
        least += 1
    return {key: count for key, count in counts.items() if count >= least}


def count_words(sentences: Iterable[str], listed: Iterable[str] = ()) -> Arrays:
    """Build the arrays of a ``WordCounts`` from Simplified sentences and jieba's dictionary.

    The ``listed`` words, such as terms and idioms, are known even if no sentence has them.
    """
    segmenter = new_tokenizer()
    known = {w: n * _JIEBA_WEIGHT for w, n in segmenter.FREQ.items() if n > _JIEBA_NOISE}
    for word in set(filter(HAN_RUN.fullmatch, listed)) - known.keys():
        known[word] = 1.0
        segmenter.add_word(word, _JIEBA_NOISE + 1)

    words, pairs, triples = Counter[str](), Counter[str](), Counter[str]()
    for sentence in sentences:
        text, cut = skeleton(f"。{sentence}"), list[str]()
        for word in segmenter.cut(text, HMM=False):
            cut += [word] if len(word) <= LONGEST_WORD and HAN_RUN.fullmatch(word) else word
        words.update(cut)
        pairs.update(pair_key(*pair) for pair in pairwise(cut))
        triples.update(text[at : at + 3] for at in range(len(text) - 2))

    totals = {
        word: max(1.0, words[word] + known.get(word, 0))
        for word in sorted(words.keys() | known.keys())
        if len(word) <= LONGEST_WORD
    }
    return pack_counts(
        {"words": totals, "pairs": _commonest(pairs), "triples": _commonest(triples)}
    )
