"""What int8 graphs promise, on toys that are small but quantised."""

import multiprocessing
import os
import shutil
import sys

import numpy as np
import pytest

from chinese_nlp_plugin import Corrector, InputError, Tagger
from chinese_nlp_plugin.decoding.batching import pad
from chinese_nlp_plugin.decoding.vocabulary import PAD
from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from chinese_nlp_plugin.runtimes.loading import choose_runtime, load_runtime
from chinese_nlp_plugin.runtimes.onnx.graphs import quantisation
from chinese_nlp_plugin.storage.model_folder import open_folder
from tests import toy
from tests.commands import run

TEXTS = ["", "在", "😀 abc", "学习" * 100, *(pair.text for pair in toy.pairs(40))]


@pytest.fixture(scope="module")
def folders(tmp_path_factory, cli, bert):
    """A corrector and a tagger, each in torch and in int8."""
    root, base = tmp_path_factory.mktemp("onnx"), BaseEncoder(str(bert))
    flags = ["lse_plus", "warm_start", "relative_centre", "aligned_decoder", "confusion_prior"]
    toy.save(toy.lse(adapter_rank=2, slips=True, **dict.fromkeys(flags, True)), root / "spelling")
    tagger = toy.tagger(bert=base.config, adapter_rank=2)
    tagger.load_base(base)
    toy.save(tagger, root / "entities")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(quantisation, "SMALLEST_QUANTISED", 256)
        names = ["--names", root / "entities"]
        cli("export", root / "spelling", "--onnx", *names, "--out", root / "int8")
    assert b"DynamicQuantizeMatMul" in (root / "int8" / "encoder.onnx").read_bytes()
    return root


def agreement(a, b):
    return len(a & b) / len(a | b)


@pytest.mark.parametrize("beam", [1, 2])
def test_the_corrector_agrees_with_torch(folders, beam):
    def edits(name, runtime):
        options = {"min_confidence": 0, "protect_names": False, "beam": beam, "runtime": runtime}
        results = enumerate(Corrector.load(folders / name, **options).correct_many(TEXTS))
        return {(n, edit.start, edit.replacement) for n, r in results for edit in r.edits}

    assert agreement(edits("spelling", "torch"), edits("int8", None)) > 0.8


def test_the_tagger_agrees_with_torch(folders):
    def entities(name, runtime):
        results = enumerate(Tagger.load(folders / name, runtime=runtime).tag_many(TEXTS))
        return {(n, e.start, e.end, e.label) for n, r in results for e in r.entities}

    assert agreement(entities("entities", "torch"), entities("int8/names", None)) > 0.8


@pytest.mark.parametrize("threads", ["1", "3"])
def test_a_sentence_gets_the_same_bits_in_any_batch(folders, monkeypatch, threads):
    monkeypatch.setenv("OMP_NUM_THREADS", threads)
    corrector = load_runtime(open_folder(folders / "int8"), None)
    tagger = load_runtime(open_folder(folders / "int8" / "names"), None)

    def answers(sentences):
        tokens = pad(sentences, PAD)
        real, memory = tokens != PAD, corrector.encode(tokens)
        previous = corrector.source.ids_in(corrector.target)[tokens]
        ids, scores = corrector.predict(memory, np.arange(len(tokens)), previous, real, 3)
        return ids, scores, corrector.slips(memory)[real], tagger.emissions(tokens)[real[:, 1:]]

    sentences = [toy.VOCABULARY.encode(text) for text in TEXTS[1:12]]
    alone = [answers([sentence]) for sentence in sentences]
    for part, together in enumerate(answers(sentences)):
        np.testing.assert_array_equal(together, np.concatenate([one[part] for one in alone]))


def test_a_forked_child_can_use_a_model_that_its_parent_has_used(folders, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    tagger = Tagger.load(folders / "entities")
    expected = list(tagger.tag_many(TEXTS))
    child = multiprocessing.get_context("fork").Process(
        target=lambda: os._exit(list(tagger.tag_many(TEXTS)) != expected), daemon=True
    )
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_a_first_run_needs_no_torch_and_a_later_one_not_even_onnx(folders, cache):
    def correct_without(*modules):
        code = f"""
import multiprocessing, os, sys, threading
del os.environ["ORT_DISABLE_TELEMETRY"]
sys.modules.update(dict.fromkeys({modules}))

class Watcher:
    def find_spec(name, *_):
        assert name != "onnxruntime" or os.environ["ORT_DISABLE_TELEMETRY"] == "1"

sys.meta_path.insert(0, Watcher)
from chinese_nlp_plugin import Corrector, Tagger
corrector = Corrector.load({str(folders / "spelling")!r}, protect_names=False, min_confidence=0)
print(corrector.correct("李明在上海"), Tagger.load({str(folders / "entities")!r}).tag("李明在上海"))
assert threading.active_count() == 1
multiprocessing.set_start_method("spawn")
"""
        return run(sys.executable, "-c", code, CHINESE_NLP_CACHE=cache, ORT_DISABLE_TELEMETRY=0)

    heavy = ("torch", "fairseq", "transformers")
    first = correct_without(*heavy)
    assert "Edit(" in first
    assert correct_without(*heavy, "onnx", "huggingface_hub") == first


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name must be text")
def test_a_folder_whose_name_is_not_utf8_runs(folders, tmp_path):
    copy = shutil.copytree(folders / "int8/names", tmp_path / os.fsdecode("模型".encode("gbk")))
    assert Tagger.load(copy).tag(TEXTS[5]) == Tagger.load(folders / "int8/names").tag(TEXTS[5])


@pytest.mark.parametrize(
    ("name", "device", "runtime", "message"),
    [
        ("spelling", None, "tensorrt", "unknown runtime"),
        ("spelling", "gpu", None, "unknown device"),
        ("spelling", "auto", None, "unknown device"),
        ("spelling", "cuda", "onnx", "runs on the CPU"),
        ("int8", "cuda:0", None, "runs on the CPU"),
        ("int8", None, "torch", "cannot run in torch"),
    ],
)
def test_choices_that_cannot_go_together_are_refused(folders, name, device, runtime, message):
    with pytest.raises(InputError, match=message):
        load_runtime(open_folder(folders / name), device, runtime)


def test_the_default_is_onnx_but_on_a_gpu(folders):
    folder = open_folder(folders / "spelling")
    chosen = [choose_runtime(folder, device, None) for device in (None, "cpu", "cuda:1")]
    assert chosen == ["onnx", "onnx", "torch"]


def test_torch_runs_on_the_cpu_even_where_there_is_a_gpu(folders, monkeypatch):
    monkeypatch.setattr("torch.cuda.is_available", lambda: True)
    folder = open_folder(folders / "spelling")
    by_default, on_cpu = (load_runtime(folder, device, "torch") for device in (None, "cpu"))
    assert by_default.fingerprint == on_cpu.fingerprint


def test_the_fingerprint_follows_the_weights_and_the_runtime(tmp_path):
    def fingerprint(name, seed, runtime):
        folder = open_folder(toy.save(toy.tagger(seed), tmp_path / name))
        return load_runtime(folder, None, runtime).fingerprint

    first = fingerprint("a", 0, "onnx")
    assert fingerprint("b", 0, "onnx") == first
    assert len({first, fingerprint("a", 1, "onnx"), fingerprint("a", 0, "torch")}) == 3
