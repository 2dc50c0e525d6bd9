import numpy as np

from chinese_nlp_plugin.decoding.batching import Limits
from chinese_nlp_plugin.modules.tagger.crf import ConstrainedCRF
from chinese_nlp_plugin.proofreading.selection.name_guard import Change, renamings
from tests import toy


class KnowsLiMing:
    source, tags = toy.VOCABULARY, ["O", "B-PER", "I-PER"]
    transitions = ConstrainedCRF(tags).transitions()
    inner_transitions = None
    limits = Limits(tokens=1024)

    def emissions(self, tokens):
        is_li, is_ming = (
            np.isin(tokens[:, :-1], [self.source.index(c) for c in part]) for part in ("李", "明和")
        )
        return 20.0 * np.stack([~is_li & ~is_ming, is_li, is_ming], axis=-1)


def test_only_changes_inside_names_are_held_back():
    text = "在" * 30 + "李明在" + "学" * 40 + "李明"
    changes = [Change(text, at, at + 1, "和") for at in (0, 29, 31, 32, 74)]
    assert renamings(KnowsLiMing(), changes) == [False, False, True, False, True]


def test_a_change_is_made_unless_there_is_a_name_both_before_and_after_it():
    changes = [
        Change("在李明", 2, 3, "和"),
        Change("在李明", 2, 3, "学"),
        Change("在李在", 2, 3, "明"),
    ]
    assert renamings(KnowsLiMing(), changes) == [True, False, False]


def test_a_name_neither_loses_nor_gains_a_character():
    changes = [
        Change("在李明在", 2, 3, ""),
        Change("在李明在", 2, 2, "和"),
        Change("在李明在", 3, 3, "和"),
    ]
    assert renamings(KnowsLiMing(), changes) == [True, True, False]
