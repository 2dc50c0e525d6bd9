"""How a miswritten title or name differs from the right one."""

from __future__ import annotations

from functools import cache

from chinese_nlp_plugin.text.data_files import read_table
from chinese_nlp_plugin.text.editing import common_ends
from chinese_nlp_plugin.text.shapes import look_alike
from chinese_nlp_plugin.text.sounds import Sound, closest, ranked_syllables


@cache
def _confused_words() -> list[tuple[str, str]]:
    rows = read_table(__package__, "confused_words.txt")
    return [(one, other) for row in rows for one in row for other in row if one != other]


def difference(written: str, right: str) -> tuple[str, str]:
    """Return what is left of each without the start and the end that they share."""
    head, tail = common_ends(written, right)
    return written[head : len(written) - tail], right[head : len(right) - tail]


def is_a_typo(written: str, right: str) -> bool:
    """Whether two characters are swapped, or one stands for another that sounds or looks alike."""
    wrong, meant = difference(written, right)
    if len(wrong) == len(meant) == 1:
        sounds = (ranked_syllables().get(character, ()) for character in (wrong, meant))
        return closest(*sounds) >= Sound.FUZZY or look_alike(wrong, meant)
    return len(wrong) == 2 and wrong == meant[::-1]


def has_a_confused_word(written: str, right: str) -> bool:
    """Whether they differ only in words that are easily misremembered, such as 保护 and 保障."""
    return any(
        meant in right and wrong.join(right.rsplit(meant, 1)) == written
        for wrong, meant in _confused_words()
    )
