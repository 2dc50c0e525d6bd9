from dataclasses import dataclass

import pytest

from chinese_nlp_plugin.corpora.distillation import doubted, pseudo_labelled
from chinese_nlp_plugin.corpora.preparation.holdout import HeldOut
from chinese_nlp_plugin.results import Entity, Tagging

NAMES = [("上海大学", "ORG", 0.9), ("上海", "LOC", 0.9), ("小满", "PER", 0.6)]


@dataclass
class FakeTagger:
    can_nest: bool = False

    def tag_many(self, texts, nested=False):
        for text in texts:
            entities = [
                Entity(text.index(name), text.index(name) + len(name), name, label, confidence)
                for name, label, confidence in NAMES
                if name in text and (nested or label != "LOC")
            ]
            yield Tagging(text, tuple(entities))


@pytest.mark.parametrize(("can_nest", "inside"), [(True, "上海/LOC"), (False, "上海大学/?")])
def test_what_the_teacher_does_not_know_gets_a_partial_label(can_nest, inside):
    texts = ["上海大学的小满", "", "小满来了"]
    [tagging] = pseudo_labelled(FakeTagger(can_nest), texts, HeldOut(["小满来了"]))
    assert [f"{e.text}/{e.label}" for e in tagging.entities] == ["上海大学/ORG", inside, "小满/?"]


def test_only_the_texts_that_a_student_doubts_go_to_the_teacher_and_each_once():
    texts = ["今天天气很好", "小满来了", "他在上海大学", "上海大学的小满"]
    assert list(doubted(FakeTagger(), texts * 2)) == ["小满来了", "上海大学的小满"]
