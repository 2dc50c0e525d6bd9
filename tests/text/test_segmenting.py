import math
import random

import pytest

from chinese_nlp_plugin.text.segmenting import likeliest_words

COUNTS = {"a": 9, "b": 2, "ab": 5, "bc": 7, "abc": 1, "cab": 3, "abca": 50}


def cuts(text):
    if not text:
        yield []
    for end in range(1, min(3, len(text)) + 1):
        if end == 1 or text[:end] in COUNTS:
            yield from ([text[:end], *rest] for rest in cuts(text[end:]))


def log_probability(words):
    return sum(math.log(COUNTS.get(word, 0.3) / 100) for word in words)


def test_no_other_cut_is_likelier():
    rng = random.Random(0)
    for _ in range(200):
        text = "".join(rng.choices("abc", k=rng.randrange(9)))
        found = likeliest_words(text, COUNTS.get, total=100, longest=3, unseen=0.3)
        assert found.words in cuts(text)
        assert found.log_probability == pytest.approx(log_probability(found.words))
        assert found.log_probability == pytest.approx(max(map(log_probability, cuts(text))))
