import random

import numpy as np
import pytest

from chinese_nlp_plugin import Corrector, InputError
from chinese_nlp_plugin.decoding.slip_labels import GAP, KEEP, SURPLUS, SWAP
from chinese_nlp_plugin.decoding.slips import Slip, likely_slips
from chinese_nlp_plugin.proofreading.checks import slips
from chinese_nlp_plugin.proofreading.contract import Finding, Subject
from chinese_nlp_plugin.text.characters import is_han
from chinese_nlp_plugin.text.reading import read
from tests import toy


@pytest.fixture(scope="module")
def wild(tmp_path_factory):
    """A corrector that sees slips everywhere."""
    network = toy.lse(slips=True, aligned_decoder=True)
    network.slip_head.output.bias.data[KEEP] = 0
    folder = toy.save(network, tmp_path_factory.mktemp("slips"))
    return Corrector.load(folder, min_confidence=0, protect_names=False, checks=["slips"])


def test_the_heads_probabilities_become_places():
    probabilities = np.zeros((1, 8, 4))
    probabilities[0, [1, 2, 3, 6], SURPLUS] = 0.05, 0.9, 0.7, 0.9
    probabilities[0, [0, 7], GAP] = 0.4
    probabilities[0, [4, 5], SWAP] = 0.6
    han = np.array([[True] * 6 + [False] * 2])
    assert likely_slips(probabilities, han, 0.1) == [
        [Slip(2, 4, SURPLUS, 0.8), Slip(0, 0, GAP, 0.4), Slip(4, 6, SWAP, 0.6)]
    ]


def test_slips_touch_only_han_characters_and_keep_their_offsets(wild):
    rng, kinds = random.Random(0), set()
    texts = ["学习数学" * 80, *(toy.awkward_text(rng) for _ in range(60))]
    for result in wild.correct_many(texts):
        rebuilt = result.text
        for edit in reversed(result.edits):
            assert result.text[edit.start : edit.end] == edit.original
            assert all(map(is_han, edit.original + edit.replacement))
            assert edit.kind != "missing" or edit.start == edit.end
            assert edit.kind != "surplus" or edit.replacement == ""
            rebuilt = rebuilt[: edit.start] + edit.replacement + rebuilt[edit.end :]
            kinds.add(edit.kind)
        assert rebuilt == result.corrected
    assert kinds == {"missing", "surplus", "swapped"}


def test_the_seam_of_two_lines_is_no_slip(wild):
    assert wild.correct("学习数学").edits
    assert not [edit for edit in wild.correct("学\n习\n数\n学").edits if 0 < edit.start < 7]


@pytest.mark.parametrize(
    ("text", "reported"),
    [
        ("商量商量吧", False),
        ("笔直笔直的", False),
        ("雪白雪白的", False),
        ("一个一个地", False),
        ("已经已经走", True),
        ("公司公司的", True),
        ("使用使用的", True),
    ],
)
def test_a_word_may_be_doubled_on_purpose(text, reported):
    def ask(rule):
        return [Finding(rule, 2, 4, ("",), 0.9)] if rule is slips.SURPLUS else []

    assert bool(list(slips.find(Subject(read(text), ask=ask)))) == reported


def test_slips_are_checked_only_on_request(wild):
    edits = Corrector(wild.pipeline.with_checks("spelling")).correct("明天在上海学习数学").edits
    assert {edit.kind for edit in edits} == {"spelling"}


def test_a_model_without_the_head_says_so_unless_all_checks_are_asked_for(wild_corrector):
    with pytest.raises(InputError, match="trained with --slips"):
        Corrector.load(wild_corrector, protect_names=False, checks="spelling,slips")
    pipeline = Corrector.load(wild_corrector, protect_names=False, checks="all").pipeline
    assert slips.SLIPS not in pipeline.checks
    with pytest.raises(InputError, match="unknown check 'grammar'"):
        Corrector.load(wild_corrector, checks=["grammar"])
