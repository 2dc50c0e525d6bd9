"""Rare characters that stand for a common one of nearly the same shape, as in 调査 for 调查.

OCR and shape keyboards leave them. The model cannot mend most of them: they are outside its
vocabulary, or it reads them as the common character already.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from chinese_nlp_plugin.text.reading import Reading
from chinese_nlp_plugin.text.shapes import twins

if TYPE_CHECKING:
    from chinese_nlp_plugin.storage.word_counts import WordCounts

_LEAST_COUNT = 15  # Of the word that the common character makes.
_LEAST_GAIN = 20  # So many times as common as a word that the rare character makes.


def mistaken_twins(reading: Reading, counts: WordCounts) -> Iterator[tuple[int, str]]:
    """Yield the offset of each rare character whose twin makes a common word, and that twin.

    Traditional sentences are left alone, because Taiwan and Hong Kong differ on such forms.
    """
    text, twin_of = reading.text, twins()
    for at, character in enumerate(text):
        if character not in twin_of or reading.is_traditional(at):
            continue
        twin = twin_of[character]
        _, old_word = counts.word_at(text, at)
        _, new_word = counts.word_at(text[:at] + twin + text[at + 1 :], at)
        old_count = counts.words[old_word] if len(old_word) > 1 else 0
        is_common = counts.words[new_word] >= max(_LEAST_COUNT, _LEAST_GAIN * old_count)
        if len(new_word) > 1 and is_common:
            yield at, twin
