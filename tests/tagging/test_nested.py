import random
from itertools import combinations

import pytest

from chinese_nlp_plugin import InputError
from chinese_nlp_plugin.decoding.emissions import LabelledSpan
from chinese_nlp_plugin.decoding.nesting import uncrossed
from chinese_nlp_plugin.metrics.entities import score, sentence_counts
from chinese_nlp_plugin.results import Entity, Tagging
from tests.tagging.fakes import KnowsNames, found

TEXT = "李明在上海大学附属医院"


def test_inner_names_follow_their_outer_one_to_any_depth():
    flat = ["李明/PER", "上海大学附属医院/ORG"]
    assert found(TEXT) == flat
    assert found(TEXT, nested=True) == [*flat, "上海大学/ORG", "上海/LOC"]


def test_a_model_with_one_level_nests_only_the_names_of_a_dictionary():
    flat_model = KnowsNames(nested=False)
    with pytest.raises(InputError, match="no inner level"):
        found(TEXT, nested=True, model=flat_model)
    names = found(TEXT, {"上海": "城市"}, nested=True, model=flat_model)
    assert names == ["李明/PER", "上海大学附属医院/ORG", "上海/城市"]


def test_uncrossed_equals_comparing_every_pair():
    rng = random.Random(0)
    for _ in range(100):
        spans = [
            LabelledSpan(a, b, "X") for a, b in rng.choices(list(combinations(range(9), 2)), k=8)
        ]
        kept = []
        for new in spans:
            pairs = [sorted([new, old]) for old in kept]
            if not any(a == b or a.start < b.start < a.end < b.end for a, b in pairs):
                kept.append(new)
        assert list(uncrossed(spans)) == kept


def tagging(*spans):
    return [Tagging(TEXT, tuple(Entity(a, b, TEXT[a:b], label) for a, b, label in spans))]


def test_scores_count_inner_entities_and_also_leave_them_out():
    scores = score(tagging((3, 11, "ORG"), (3, 5, "LOC")), tagging((3, 11, "ORG")))
    assert (scores["micro"]["precision"], scores["micro"]["recall"]) == (100, 50)
    assert scores["outermost"]["f1"] == 100


def test_a_prediction_is_not_judged_where_the_gold_label_is_partial():
    gold = tagging((0, 3, "?PER|O"), (3, 11, "ORG"), (3, 11, "?"))
    right = tagging((0, 2, "PER"), (3, 11, "ORG"), (3, 5, "LOC"))
    assert sentence_counts(gold, right).tolist() == [[1, 1, 1]]
    assert sentence_counts(gold, tagging((3, 5, "LOC"))).tolist() == [[0, 1, 1]]
