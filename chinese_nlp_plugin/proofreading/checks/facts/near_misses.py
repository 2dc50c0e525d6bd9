"""How a miswritten title or name differs from the right one."""

from __future__ import annotations

from functools import cache

from chinese_nlp_plugin.text.data_files import read_table
from chinese_nlp_plugin.text.shapes import look_alike
from chinese_nlp_plugin.text.sounds import Sound, closest, ranked_syllables


@cache
def _confused_words() -> list[tuple[str, str]]:
    rows = read_table(__package__, "confused_words.txt")
    return [(one, other) for row in rows for one in row for other in row if one != other]


def _shared_start(one: str, other: str) -> int:
    differences = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def difference(written: str, right: str) -> tuple[str, str]:
    """What is left of each without the start and the end that they share."""
    start = _shared_start(written, right)
    written, right = written[start:], right[start:]
    end = _shared_start(written[::-1], right[::-1])
    return written[: len(written) - end], right[: len(right) - end]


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
