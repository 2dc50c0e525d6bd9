import numpy as np

from chinese_nlp_plugin import Edit
from chinese_nlp_plugin.decoding.batching import Limits
from chinese_nlp_plugin.decoding.entities import find_entities
from chinese_nlp_plugin.decoding.names import outside_names
from chinese_nlp_plugin.modules.crf import ConstrainedCRF
from tests import toy


class KnowsLiMing:
    source, tags = toy.VOCABULARY, ["O", "B-PER", "I-PER"]
    transitions = ConstrainedCRF(tags).transitions()
    limits = Limits(tokens=1024)

    def emissions(self, tokens):
        is_li, is_ming = (
            np.isin(tokens[:, :-1], [self.source.index(c) for c in part]) for part in ("李", "明和")
        )
        return 20.0 * np.stack([~is_li & ~is_ming, is_li, is_ming], axis=-1)


def test_only_edits_inside_names_are_held_back():
    text = "在" * 30 + "李明在" + "学" * 40 + "李明"
    edits = [Edit(at, at + 1, text[at], "和", 0.9) for at in (0, 29, 31, 32, 73)]
    kept = outside_names(KnowsLiMing(), ["", text], [[], edits])
    assert [[edit.start for edit in found] for found in kept] == [[], [0, 29, 32]]


def test_an_edit_is_made_unless_there_is_a_name_both_before_and_after_it():
    texts = ["在李明", "在李明", "在李在"]
    edits = [[Edit(2, 3, text[2], new, 0.9)] for text, new in zip(texts, "和学明", strict=True)]
    assert outside_names(KnowsLiMing(), texts, edits) == [[], edits[1], edits[2]]


def test_an_entity_keeps_its_place_after_anything_and_across_windows():
    starts = range(300)
    texts = [("😀 iPhone１5𠮷\u200b" * 30)[:start] + "李明" + "在" * 200 for start in starts]
    for start, tagging in zip(starts, find_entities(KnowsLiMing(), texts), strict=True):
        assert [(e.start, e.end, e.text) for e in tagging.entities] == [(start, start + 2, "李明")]
