import hashlib
import shutil
from dataclasses import replace
from unittest import mock

import pytest
import safetensors.torch
import torch

from chinese_nlp_plugin import InputError
from chinese_nlp_plugin.modules.base_encoder import DEFAULT_BASE, BaseEncoder
from chinese_nlp_plugin.runtimes.torch import folder as torch_folder
from chinese_nlp_plugin.storage import base_files
from tests import toy


def test_the_fingerprint_follows_the_values_and_not_the_format(bert, tmp_path):
    base = BaseEncoder(str(bert))
    legacy = {f"bert.{k}".replace("Norm.weight", "Norm.gamma"): v for k, v in base.weights.items()}
    torch.save(legacy, tmp_path / "pytorch_model.bin")
    BaseEncoder(str(tmp_path)).check(base.fingerprint)
    with pytest.raises(InputError, match="not the base"):
        BaseEncoder(str(toy.save_bert(tmp_path / "other", seed=1))).check(base.fingerprint)


def test_a_local_folder_stands_in_for_the_default_base(bert, monkeypatch):
    monkeypatch.setenv("CHINESE_NLP_BASE", str(bert))
    assert BaseEncoder(DEFAULT_BASE).config["hidden_size"] == 32


def test_bf16_weights_are_read(bert, tmp_path):
    halved = {name: value.bfloat16() for name, value in BaseEncoder(str(bert)).weights.items()}
    safetensors.torch.save_file(halved, tmp_path / "model.safetensors")
    for name, value in BaseEncoder(str(tmp_path)).weights.items():
        assert torch.equal(value, halved[name].float())


def test_a_base_is_hashed_once_until_it_changes(bert, tmp_path):
    path = shutil.copytree(bert, tmp_path / "copy") / "model.safetensors"
    with mock.patch.object(hashlib, "sha256", wraps=hashlib.sha256) as sha256:
        before = BaseEncoder(str(path.parent)).fingerprint
        BaseEncoder(str(path.parent)).check(before)
        assert sha256.call_count == 1
    safetensors.torch.save_file({"encoder.weight": torch.ones(3)}, path)
    assert BaseEncoder(str(path.parent)).fingerprint != before


@pytest.fixture
def default_base(bert, tmp_path, monkeypatch):
    """A folder that stands in for the default base, whose digests are taken to be its own."""
    folder = shutil.copytree(bert, tmp_path / "base")
    digest = hashlib.sha256((bert / "vocab.txt").read_bytes().rstrip()).hexdigest()
    monkeypatch.setattr(base_files, "_DEFAULT_VOCABULARY", digest)
    for module in (base_files, torch_folder):
        monkeypatch.setattr(module, "DEFAULT_FINGERPRINT", BaseEncoder(str(bert)).fingerprint)
    monkeypatch.setenv("CHINESE_NLP_BASE", str(folder))
    return folder


def test_a_vocabulary_saved_on_windows_is_the_same(default_base):
    expected = BaseEncoder(DEFAULT_BASE).rows(toy.VOCABULARY)
    text = (default_base / "vocab.txt").read_text(encoding="utf-8")
    toy.write(default_base / "vocab.txt", text.rstrip().replace("\n", "\r\n"), "utf-8-sig")
    assert BaseEncoder(DEFAULT_BASE).rows(toy.VOCABULARY).equal(expected)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-9].encode(), "vocab.txt: not the vocabulary"),
        (lambda text: f"\n{text}".encode(), "vocab.txt: not the vocabulary"),
        (lambda text: text.encode("gbk"), "vocab.txt: damaged"),
    ],
)
def test_the_default_weights_are_refused_with_another_vocabulary(default_base, damage, message):
    path = default_base / "vocab.txt"
    path.write_bytes(damage(path.read_text(encoding="utf-8")))
    with pytest.raises(InputError, match=message):
        BaseEncoder(DEFAULT_BASE).rows(toy.VOCABULARY)


def test_a_copy_of_the_default_base_with_words_of_its_own_is_not_taken_for_it(default_base):
    base = BaseEncoder(str(default_base))
    spec = replace(toy.tagger().spec, base=base.name, base_fingerprint=base.fingerprint)
    assert torch_folder.portable(spec).base == DEFAULT_BASE
    text = (default_base / "vocab.txt").read_text(encoding="utf-8")
    toy.write(default_base / "vocab.txt", text.replace("[unused1]", "犇"))
    assert torch_folder.portable(spec).base is None
