import random
import re
from itertools import pairwise

import numpy as np
import pytest

from chinese_nlp_plugin import Tagger
from chinese_nlp_plugin.decoding.emissions import LabelledSpan
from chinese_nlp_plugin.decoding.nesting import uncrossed
from chinese_nlp_plugin.tagging.boundaries import tidy
from tests.tagging.fakes import TAGS, KnowsNames, found

MARKS = '《》“”「」（）()【】"'
INNERMOST_PAIR = re.compile('《》|“”|「」|[（(][）)]|【】|""')


def is_balanced(name):
    marks, removed = "".join(filter(MARKS.__contains__, name)), 1
    while removed:
        marks, removed = INNERMOST_PAIR.subn("", marks)
    return not marks


def tidied(marked):
    """The names that are left of those between | and |."""
    bars = [bar.start() - number for number, bar in enumerate(re.finditer(r"\|", marked))]
    spans = [LabelledSpan(*ends, "ORG") for ends in zip(bars[::2], bars[1::2], strict=True)]
    text = marked.replace("|", "")
    return [text[span.start : span.end] for span in tidy(text, spans)]


@pytest.mark.parametrize(
    ("marked", "names"),
    [
        ("据《|纽约时报》|报道", ["纽约时报"]),
        ("据|《纽约时报|》报道", ["纽约时报"]),
        ("|星河公司（|下称甲方）", ["星河公司"]),
        ("“|星河，”|他说", ["星河"]),
        ("《|山花》杂志|", ["《山花》杂志"]),
        ("|杭州「星河|」", ["杭州「星河」"]),
        ('"|远望"号|', ['"远望"号']),
        ("“|远望”号“海鸥|”", ["“远望”号“海鸥”"]),
        ("|安·李（Ann Lee|）", ["安·李"]),
        ("（|Acme）公司|", ["Acme"]),
        ("《西湖|山花》杂志|", ["山花"]),
        ('|甲"乙|"|丙"丁|', ['甲"乙"', "丙"]),
        ("|》（|", []),
    ],
)
def test_half_a_pair_is_dropped_or_completed(marked, names):
    assert tidied(marked) == names


@pytest.mark.parametrize(
    "name",
    ["《山花》", "星河（杭州)公司", "“《山花》之友”协会", "O’Neil", "Macy's", "Workers’ Party"],
)
def test_whole_pairs_and_apostrophes_stay(name):
    assert tidied(f"“|{name}|”") == [name]


class Guesses(KnowsNames):
    """Its emissions are noise, so its names start and end anywhere."""

    rng = np.random.default_rng(0)

    def emissions(self, tokens):
        scores = self.rng.normal(size=(len(tokens), tokens.shape[1] - 1, 2, len(TAGS)))
        scores[..., TAGS.index("I-ORG")] += 1.5
        return scores.reshape(*scores.shape[:2], -1)


def test_no_entity_at_any_depth_holds_half_a_pair():
    rng = random.Random(0)
    texts = ["".join(rng.choices(MARKS + "山花河海，" * 4, k=30)) for _ in range(400)]
    with_marks = 0
    for tagging in Tagger(Guesses()).tag_many(texts, nested=True):
        assert all(is_balanced(entity.text) for entity in tagging.entities), tagging
        assert tuple(uncrossed(tagging.entities)) == tagging.entities
        with_marks += sum(not set(MARKS).isdisjoint(entity.text) for entity in tagging.entities)
    assert with_marks > 30


def test_spans_stay_apart_and_balanced_ones_do_not_change():
    rng = random.Random(0)
    for _ in range(1000):
        text = "".join(rng.choices('《》“”"（）山花河海', k=16))
        ends = sorted(rng.sample(range(17), 6))
        spans = [LabelledSpan(a, b, "ORG") for a, b in pairwise(ends) if rng.random() < 0.7]
        kept = tidy(text, spans)
        assert all(left.end <= right.start for left, right in pairwise(kept))
        for span in spans:
            name = text[span.start : span.end]
            assert (span in kept) == (is_balanced(name) and any(map(str.isalnum, name)))


def test_a_listed_name_stays_as_it_is():
    assert found("他听:)乐队的歌", {":)乐队": "ORG"}) == [":)乐队/ORG"]
