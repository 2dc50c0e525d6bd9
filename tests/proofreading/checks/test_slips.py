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
    ("text", "word", "reported"),
    [
        ("商量商量吧", "商量", []),
        ("你去检查检查吧", "检查", []),
        ("笔直笔直的", "笔直", []),
        ("雪白雪白的", "雪白", []),
        ("一个一个地", "一个", []),
        ("在类型检查检查之后", "检查", ["suspect"]),
        ("我们的研究研究表明", "研究", ["suspect"]),
        ("她向向老师请假", "向", ["suspect"]),
        ("“我、我我不敢。”", "我", ["suspect"]),
        ("他说，我我不敢。", "我", ["edit"]),
        ("已经已经走", "已经", ["edit"]),
        ("公司公司的", "公司", ["edit"]),
        ("使用使用的", "使用", ["edit"]),
    ],
)
@pytest.mark.parametrize("copy", [0, 1])
def test_a_word_may_be_doubled_on_purpose(text, word, reported, copy):
    start = text.index(word * 2) + copy * len(word)

    def ask(rule):
        return [Finding(rule, start, start + len(word), ("",))] if rule is slips.SURPLUS else []

    found = slips.find(Subject(read(text), ask=ask))
    assert ["suspect" if each.only_suspect else "edit" for each in found] == reported


@pytest.mark.parametrize(("text", "safe"), [("运行时时报错", False), ("我们的的目标", True)])
def test_a_double_that_is_a_word_is_not_safe_to_delete(text, safe):
    def ask(rule):
        return [Finding(rule, 3, 4, ("",), safe=True)] if rule is slips.SURPLUS else []

    assert [each.safe for each in slips.find(Subject(read(text), ask=ask))] == [safe]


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
