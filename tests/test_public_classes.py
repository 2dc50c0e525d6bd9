import dataclasses
import itertools
import multiprocessing
import pickle
import random
import sys
import weakref
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from unittest import mock

import pytest

from chinese_nlp_plugin import Corrector, InputError, Tagger
from chinese_nlp_plugin.modules import precision
from chinese_nlp_plugin.runtimes.onnx.runtime import OnnxCorrector
from chinese_nlp_plugin.storage.recent import Recent
from chinese_nlp_plugin.text.characters import is_han
from chinese_nlp_plugin.text.scripts import traditional_votes
from tests import toy
from tests.commands import run

RNG = random.Random(0)
TEXTS = ["", " ", "学习" * 400, *(toy.awkward_text(RNG, RNG.choice([5, 150])) for _ in range(60))]


@pytest.fixture
def no_cache(monkeypatch):
    """Every call runs the network, so that two calls can be compared."""
    monkeypatch.setattr(Recent, "put", lambda self, entries: None)


@pytest.fixture
def load(wild_corrector):
    defaults = {"min_confidence": 0, "protect_names": False}
    return lambda **options: Corrector.load(wild_corrector, **defaults | options)


@pytest.mark.parametrize("beam", [1, 2])
def test_any_text_comes_back_but_for_the_reported_edits(load, beam):
    texts = TEXTS if beam == 1 else TEXTS[3:12]
    results = list(load(beam=beam).correct_many(iter(texts)))
    assert [result.text for result in results] == texts
    assert sum(len(result.edits) for result in results) > len(texts)
    for result in results:
        columns = enumerate(zip(result.text, result.corrected, strict=True))
        differences = [(at, at + 1, old, new) for at, (old, new) in columns if old != new]
        assert differences == [dataclasses.astuple(edit)[:4] for edit in result.edits]
        for edit in result.edits:
            assert is_han(edit.original) and is_han(edit.replacement)
            assert 0 <= edit.confidence <= 1


def test_offsets_hold_when_rules_change_the_length(load):
    corrector = load(rules={"学习": "学", "在": "正在这里", "😀": ""}, protect=["数学"])
    for result in corrector.correct_many(TEXTS):
        rebuilt = result.text
        for edit in reversed(result.edits):
            assert result.text[edit.start : edit.end] == edit.original
            rebuilt = rebuilt[: edit.start] + edit.replacement + rebuilt[edit.end :]
        assert rebuilt == result.corrected
        assert result.corrected.count("数学") >= result.text.count("数学")


def test_the_model_reaches_the_end_of_a_long_text(load):
    assert load().correct("学习数学" * 500).edits[-1].start > 1990


def test_addresses_and_japanese_survive_a_model_that_changes_everything(load):
    kept = ["https://example.com/学习/数学", "李明@上海.cn", "数学を学習する。"]
    corrected = load().correct("上海，{} 上海 {}。{}上海".format(*kept)).corrected
    assert all(part in corrected for part in kept)
    assert not corrected.startswith("上海")


def test_traditional_text_is_corrected_in_its_own_script(load):
    edits = load().correct("陳小紅在廣州學習數學，趙大偉看電影，劉洋買東西。").edits
    assert edits
    assert all(traditional_votes(edit.replacement) >= 0 for edit in edits)


def test_the_threshold_only_filters(load):
    text = "，".join(toy.CHARACTERS)  # No two edits are of one word.
    everything = load().correct(text).edits
    least = sorted(edit.confidence for edit in everything)[len(everything) // 2]
    kept = tuple(edit for edit in everything if edit.confidence >= least)
    assert load(min_confidence=least).correct(text).edits == kept
    assert load().correct(text, min_confidence=least).edits == kept


def test_a_texts_result_does_not_depend_on_its_batch(load, no_cache):
    corrector = load()
    assert list(corrector.correct_many(TEXTS)) == list(map(corrector.correct, TEXTS))


def test_other_settings_run_no_network_and_give_what_they_give_afresh(load, monkeypatch):
    def results():
        others = (
            {"min_confidence": 0.5},
            {"checks": "all"},
            {"protect": ["学"], "rules": {"海": "河"}},
        )
        return [list(load(**options).correct_many(TEXTS[:9])) for options in others]

    with mock.patch.object(Recent, "put"):
        afresh = results()
    list(load().correct_many(TEXTS[:9]))
    monkeypatch.delattr(OnnxCorrector, "encode")
    assert results() == afresh


def test_a_corrector_can_be_sent_to_a_process_pool(load, tmp_path):
    words = toy.write(tmp_path / "words", "上海\n")
    corrector = load(protect=words, rules={"学习": "进修"}, checks="all")
    words.unlink()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(corrector.correct, TEXTS[:6])) == list(
            corrector.correct_many(TEXTS[:6])
        )
    assert pickle.loads(pickle.dumps(corrector)) is pickle.loads(pickle.dumps(corrector))


def test_entities_point_at_what_they_name(wild_tagger):
    results = list(Tagger.load(wild_tagger).tag_many(TEXTS))
    assert [result.text for result in results] == TEXTS
    assert results[2].entities[-1].end > 700
    for result in results:
        assert all(result.text[e.start : e.end] == e.text != "" for e in result.entities)
        assert all(a.end <= b.start for a, b in itertools.pairwise(result.entities))


@pytest.mark.parametrize("bf16", [False, True])
def test_eight_threads_agree_with_one(load, wild_tagger, monkeypatch, no_cache, bf16):
    monkeypatch.setattr(precision, "has_fast_bf16", lambda device: bf16)
    runtime = "torch" if bf16 else "onnx"
    for function in (load(runtime=runtime).correct, Tagger.load(wild_tagger, runtime=runtime).tag):
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(function, TEXTS[3:19])) == list(map(function, TEXTS[3:19]))


def test_an_endless_stream_is_neither_read_far_ahead_nor_kept(wild_tagger):
    read = itertools.count()
    results = Tagger.load(wild_tagger).tag_many("李明在上海" * 25 for _ in read)
    given = [weakref.ref(result) for result in itertools.islice(results, 600)]
    assert next(read) < 900
    assert all(result() is None for result in given[:300])


def test_misuse_is_refused(load):
    with pytest.raises(TypeError, match="not one string"):
        list(load().correct_many("学习"))
    with pytest.raises(TypeError, match="not bytes"):
        load().correct(b"abc")
    with pytest.raises(InputError, match="min_confidence"):
        load(min_confidence=1.5)
    with pytest.raises(InputError, match="from 1 to 64"):
        load(beam=100_000)


def test_loading_changes_no_global_state(wild_corrector, bert, tmp_path):
    from chinese_nlp_plugin.modules.base_encoder import BaseEncoder

    tagger = toy.save(toy.tagger(bert=BaseEncoder(str(bert)).config), tmp_path / "tagger")
    code = f"""
import logging, os, random, sys, numpy, torch
def state():
    root = logging.getLogger()
    return (
        root.level, root.handlers[:], root.manager.disable, random.getstate(),
        numpy.random.get_state()[1].tolist(), torch.get_rng_state().tolist(),
        torch.get_num_threads(), torch.is_grad_enabled(), torch.get_default_dtype(),
    )
before = state()
from chinese_nlp_plugin import Corrector, Tagger
Corrector.load({str(wild_corrector)!r}, protect_names=False).correct("学习")
Tagger.load({str(tagger)!r}).tag("学习")
print(state() == before, "fairseq" in sys.modules)
"""
    assert run(sys.executable, "-c", code) == "True False\n"
