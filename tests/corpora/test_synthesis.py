import random
from collections import Counter

import pytest

from chinese_nlp_plugin.corpora.synthesis import misspellings, slips
from chinese_nlp_plugin.corpora.synthesis.epochs import EpochMix
from chinese_nlp_plugin.corpora.synthesis.misspellings import ErrorSynthesiser
from chinese_nlp_plugin.corpora.synthesis.slips import SlipSynthesiser
from chinese_nlp_plugin.text.characters import is_han
from chinese_nlp_plugin.text.differences import Pair, differences
from tests import toy

CLEAN = [Pair(tagging.text, tagging.text) for tagging in toy.taggings(300)]


def test_only_han_characters_are_corrupted_and_only_into_han():
    rng, synthesiser, changed = random.Random(0), ErrorSynthesiser(), 0
    for _ in range(200):
        text = toy.awkward_text(rng)
        pair = synthesiser.corrupt(Pair(text, text), 0.3, rng)
        assert pair.corrected == text
        for wrong, right in zip(pair.text, text, strict=True):
            assert wrong == right or (is_han(wrong) and is_han(right))
            changed += wrong != right
    assert changed > 200


def test_errors_come_at_the_rate_asked_for_and_repeat_real_confusions():
    rng, synthesiser = random.Random(0), ErrorSynthesiser([Pair("她猫这里", "她在这里")])
    noisy = [synthesiser.corrupt(pair, 0.05, rng) for pair in CLEAN]
    columns = [column for p in noisy for column in zip(p.text, p.corrected, strict=True)]
    assert 0.035 < sum(a != b for a, b in columns) / len(columns) < 0.07
    assert ("猫", "在") in columns


def test_epochs_are_fresh_repeatable_and_use_all_the_text():
    def mix():
        return EpochMix([], CLEAN, None, 100, 0.1, 0.0, 0.2, seed=1)

    assert mix()(2) == mix()(2)
    epochs = [mix()(epoch) for epoch in (1, 2, 3, 4)]
    assert Counter(p.corrected for epoch in epochs[:3] for p in epoch) == Counter(
        p.text for p in CLEAN
    )
    assert [p.corrected for p in epochs[3]] == [p.corrected for p in epochs[0]]
    assert epochs[3] != epochs[0]


def test_a_homophone_with_the_same_tone_is_preferred(monkeypatch):
    def times_typed(wrong):
        rng, synthesiser = random.Random(0), ErrorSynthesiser()
        return sum(synthesiser.corrupt(Pair("在", "在"), 1, rng).text == wrong for _ in range(500))

    with_tones = times_typed("再")
    monkeypatch.setattr(misspellings, "toned_readings", lambda character: (character,))
    assert with_tones > 1.1 * times_typed("再")


def test_slips_come_in_every_kind_at_about_the_rate_asked_for():
    rng, synthesiser = random.Random(0), SlipSynthesiser()
    noisy = [synthesiser.corrupt(pair, 0.04, rng) for pair in CLEAN]
    assert [pair.corrected for pair in noisy] == [pair.text for pair in CLEAN]
    kinds = Counter(each.kind for pair in noisy for each in differences(pair.text, pair.corrected))
    assert min(kinds["missing"], kinds["surplus"], kinds["swapped"]) >= 5
    assert 0.02 < kinds.total() / sum(len(pair.text) for pair in CLEAN) < 0.05


def test_particles_sums_and_leftovers_of_conversion_are_spoiled_too():
    rng, synthesiser, text = random.Random(0), ErrorSynthesiser(), "跑得快，以后给贰佰元"
    typed = "".join(synthesiser.corrupt(Pair(text, text), 0.3, rng).text for _ in range(600))
    assert all(wrong in typed for wrong in ("跑的快", "以後", "贰伯元"))


def typed_for(text, synthesiser):
    rng = random.Random(0)
    return {synthesiser.corrupt(Pair(text, text), 0.3, rng).text for _ in range(300)}


@pytest.mark.parametrize(
    ("kind", "right", "wrong"),
    [
        ("leftover", "这样会读取文件", "这样可以会读取文件"),
        ("echo", "可以让程序读取文件", "可以让程序可以读取文件"),
        ("stray_small_word", "软件一定是", "软件的一定是"),
        ("missing_small_word", "强大的工具", "强大工具"),
        ("replayed", "她得到了工具", "她得到到了工具"),
    ],
)
def test_each_kind_of_slip_that_a_rewording_leaves(monkeypatch, kind, right, wrong):
    monkeypatch.setattr(slips, "KINDS", {kind: 1})
    real, clean = [Pair("能得到到结果", "能得到结果")], ["这样会读取文件", "这样可以读取图片"]
    assert wrong in typed_for(right, SlipSynthesiser(real, clean))


def test_no_slip_gives_what_the_clean_text_says(monkeypatch):
    monkeypatch.setattr(slips, "KINDS", {"missing_small_word": 1})
    assert typed_for("强大的工具", SlipSynthesiser([], ["有强大工具"])) == {"强大的工具"}


def test_a_word_is_completed_wrongly(monkeypatch):
    monkeypatch.setattr(misspellings, "KINDS", {"completed word": 1})
    typed = typed_for("顺序", ErrorSynthesiser())
    assert "顺利" in typed
    assert {word[0] for word in typed} == {"顺"}


def test_workers_make_the_same_epochs():
    alone, helped = (EpochMix([], CLEAN * 2, None, 550, 0.1, 0, 0.2, 1, 0.05, n) for n in (0, 1))
    assert [helped(1), helped(2)] == [alone(1), alone(2)]
