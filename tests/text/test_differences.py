import random

import pytest

from chinese_nlp_plugin.corpora.preparation.long_examples import split_pair
from chinese_nlp_plugin.decoding.slip_labels import GAP, KEEP, SURPLUS, SWAP, UNKNOWN, slip_labels
from chinese_nlp_plugin.text.differences import Pair, differences, respelled


def random_pairs(count):
    rng = random.Random(0)
    for _ in range(count):
        text = rng.choices("甲乙丙丁，", k=rng.randint(1, 30))
        corrected = list(text)
        for _ in range(rng.randint(0, 4)):
            at = rng.randrange(len(corrected) + 1)
            corrected[at : at + rng.randint(0, 2)] = rng.choices("甲乙丙", k=rng.randint(0, 2))
        yield "".join(text), "".join(corrected)


def test_the_differences_rebuild_the_correction():
    for text, corrected in random_pairs(1000):
        rebuilt, later = text, len(text) + 1
        for difference in reversed(differences(text, corrected)):
            assert text[difference.start : difference.end] == difference.wrong != difference.right
            assert difference.end < later
            rebuilt = rebuilt[: difference.start] + difference.right + rebuilt[difference.end :]
            later = difference.start
        assert rebuilt == corrected
        assert len(respelled(text, corrected)) == len(text) == len(slip_labels(text, corrected)) - 1


def test_the_pieces_of_a_pair_lose_nothing_on_either_side():
    for text, corrected in random_pairs(500):
        pieces = split_pair(Pair(text, corrected), 6)
        assert "".join(piece.text for piece in pieces) == text
        assert "".join(piece.corrected for piece in pieces) == corrected


@pytest.mark.parametrize(
    ("text", "corrected", "kinds", "labels"),
    [
        ("看店影", "看电影", ["spelling"], [KEEP] * 4),
        ("看影吧", "看电影吧", ["missing"], [KEEP, GAP, KEEP, KEEP]),
        ("看电", "看电影", ["missing"], [KEEP, KEEP, GAP]),
        ("电影电影", "电影", ["surplus"], [KEEP, KEEP, SURPLUS, SURPLUS, KEEP]),
        ("看影电", "看电影", ["swapped"], [KEEP, SWAP, KEEP, KEEP]),
        ("影电开场场", "电影开场", ["swapped", "surplus"], [SWAP, *[KEEP] * 3, SURPLUS, KEEP]),
        ("好，，吧", "好，吧", ["surplus"], [KEEP, KEEP, UNKNOWN, UNKNOWN, KEEP]),
        ("去看戏", "去看电影", ["other"], [KEEP, KEEP, UNKNOWN, UNKNOWN]),
    ],
)
def test_each_kind_of_error_gets_its_label(text, corrected, kinds, labels):
    assert [difference.kind for difference in differences(text, corrected)] == kinds
    assert slip_labels(text, corrected) == labels
