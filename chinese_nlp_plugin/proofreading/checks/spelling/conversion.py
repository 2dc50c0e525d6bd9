"""Traditional characters that a careless conversion from Simplified chose wrongly, as in 頭發.

The model cannot see these, because it reads both forms as one Simplified character.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from chinese_nlp_plugin.text.reading import Reading
from chinese_nlp_plugin.text.scripts import to_traditional

if TYPE_CHECKING:
    from chinese_nlp_plugin.storage.word_counts import WordCounts

# Forms that share a Simplified character, and that no standard treats as variants.
_GROUPS = "發髮 面麵 里裡裏 歷曆 后後 干乾幹 松鬆 谷穀 丑醜 斗鬥 几幾 云雲 只隻 胡鬍 須鬚 臟髒 郁鬱"
_GROUP_OF = {form: group for group in _GROUPS.split() for form in group}
_TWO_WAYS = ("换发", "发卡", "历年", "干贝")  # Words that are right in two forms.
_LEAST_COUNT = 15  # Of the word. For a rarer one, OpenCC may not know the right form.


def wrong_forms(reading: Reading, counts: WordCounts) -> Iterator[tuple[int, str]]:
    """Yield the offset of each wrong form in a Traditional sentence, with the right form."""
    for sentence in reading.traditional:
        for at in range(*sentence):
            written = reading.written[at]
            if written not in _GROUP_OF:
                continue
            start, word = counts.word_at(reading.text, at)
            if len(word) == 1 or word in _TWO_WAYS or counts.words[word] < _LEAST_COUNT:
                continue
            expected = to_traditional(word)[at - start]
            is_wrong = expected in _GROUP_OF[written] and expected != written.replace("裏", "裡")
            if is_wrong and reading.in_script(at, at + 1, reading.text[at]) == expected:
                yield at, expected
