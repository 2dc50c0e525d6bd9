"""Correctors in Hugging Face's layout, against transformers."""

import json
import shutil
import sys

import numpy as np
import pytest
import safetensors.torch
import torch
from transformers import BertForMaskedLM, BertTokenizer

from chinese_nlp_plugin import Corrector, InputError, Tagger
from chinese_nlp_plugin.decoding.vocabulary import EOS
from chinese_nlp_plugin.runtimes.loading import load_runtime
from chinese_nlp_plugin.storage.model_folder import SPELLING, open_folder
from tests import toy
from tests.commands import run

TEXT = "李明明天在上海学席数学，和王芳看店影。"
ANY_EDIT = {"min_confidence": 0, "protect_names": False}


def save(bert, folder, dtype=torch.float32, seed=0, **options):
    """Save a model in which nothing is left at zero, as a user of transformers would."""
    torch.manual_seed(seed)
    config = BertForMaskedLM.config_class.from_pretrained(bert, **options)
    toy.shaken(BertForMaskedLM(config)).to(dtype).save_pretrained(folder)
    BertTokenizer.from_pretrained(bert).save_pretrained(folder)
    return folder


def assert_scores_as_transformers(folder, runtime="onnx", reference=None):
    model = load_runtime(open_folder(folder, SPELLING), None, runtime)
    tokens = model.source.encode(TEXT)[None]
    memory, previous = model.encode(tokens), np.roll(tokens, 1)
    ids, scores = model.predict(memory, np.array([0]), previous, tokens != EOS, 5)

    tokenizer = BertTokenizer.from_pretrained(reference or folder)
    theirs = BertForMaskedLM.from_pretrained(reference or folder).float()
    logits = theirs(**tokenizer(TEXT, return_tensors="pt")).logits[0, 1:-1].detach()
    symbols = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", *model.target.symbols[4:]]
    expected = logits[:, tokenizer.convert_tokens_to_ids(symbols)].log_softmax(dim=-1).numpy()
    best = -np.sort(-expected[:, model.target.han_mask])[:, :5]
    np.testing.assert_allclose(scores, best, atol=2e-3)
    np.testing.assert_allclose(scores, np.take_along_axis(expected, ids, axis=1), atol=2e-3)


@pytest.fixture(scope="module")
def saved(bert, tmp_path_factory):
    return save(bert, tmp_path_factory.mktemp("masked_lm"))


@pytest.fixture
def copy(saved, tmp_path):
    return shutil.copytree(saved, tmp_path / "copy")


@pytest.mark.parametrize("runtime", ["onnx", "torch"])
def test_it_scores_as_transformers_does(saved, runtime, monkeypatch):
    monkeypatch.setattr("chinese_nlp_plugin.modules.precision.has_fast_bf16", lambda _: False)
    assert_scores_as_transformers(saved, runtime)


@pytest.mark.parametrize(
    "options",
    [
        {"dtype": torch.float16},
        {"dtype": torch.bfloat16},
        {"tie_word_embeddings": False},
        {"hidden_act": "relu", "layer_norm_eps": 0.1},
    ],
    ids=str,
)
def test_so_does_each_variant(bert, tmp_path, options):
    assert_scores_as_transformers(save(bert, tmp_path, **options))


def test_so_does_one_that_other_code_saved(saved, copy):
    model = BertForMaskedLM.from_pretrained(saved)
    safetensors.torch.save_model(model, copy / "model.safetensors")  # It keeps other tied names.
    assert_scores_as_transformers(copy, reference=saved)
    (copy / "model.safetensors").unlink()
    torch.save(model.state_dict(), copy / "pytorch_model.bin")
    assert_scores_as_transformers(copy, reference=saved)


def test_new_weights_for_the_head_alone_are_not_served_from_the_cache(copy):
    assert_scores_as_transformers(copy)
    weights = safetensors.torch.load_file(copy / "model.safetensors")
    weights["cls.predictions.bias"] = weights["cls.predictions.bias"].flip(0)
    safetensors.torch.save_file(weights, copy / "new", {"format": "pt"})
    (copy / "new").replace(copy / "model.safetensors")
    assert_scores_as_transformers(copy)


def test_its_edits_pass_the_guards(saved):
    edits = Corrector.load(saved, protect=["上海"], **ANY_EDIT).correct(f"abc 123 {TEXT}").edits
    changed = "".join(edit.original for edit in edits)
    assert changed
    assert not any(edit.safe for edit in edits)
    assert not set(changed) & set("abc 123，。上海")


def test_it_is_exported_for_onnx(saved, tmp_path, cli, wild_tagger):
    cli("export", saved, "--onnx", "--names", wild_tagger, "--out", tmp_path / "int8")
    assert_scores_as_transformers(tmp_path / "int8", reference=saved)


def test_it_needs_no_torch(bert, tmp_path):
    folder = save(bert, tmp_path, torch.bfloat16)
    code = f"""
import sys
sys.modules.update(dict.fromkeys(["torch", "fairseq", "transformers"]))
from chinese_nlp_plugin import Corrector
print(Corrector.load({str(folder)!r}, **{ANY_EDIT}).correct({TEXT!r}).corrected)
"""
    corrected = run(sys.executable, "-c", code).strip()
    assert TEXT != corrected == Corrector.load(folder, **ANY_EDIT).correct(TEXT).corrected


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"architectures": ["BertForTokenClassification"]}, "not a BertForMaskedLM"),
        ({"model_type": "electra"}, "its model_type is electra"),
        ({"hidden_act": "swish"}, "its hidden_act is swish"),
        ({"position_embedding_type": "relative_key"}, "position_embedding_type"),
        ({"max_position_embeddings": 64}, "at least 512 positions"),
        ({"hidden_size": None}, "gives no hidden_size"),
        ({"num_hidden_layers": 4}, "do not fit"),
        ({"hidden_size": 16}, "do not fit"),
    ],
)
def test_a_model_that_would_give_other_answers_is_refused(copy, changes, message):
    config = json.loads((copy / "config.json").read_text())
    toy.write(copy / "config.json", json.dumps(config | changes))
    with pytest.raises(InputError, match=message):
        Corrector.load(copy, **ANY_EDIT).correct(TEXT)


@pytest.mark.parametrize("name", ["model.safetensors", "tokenizer.json"])
def test_a_damaged_or_missing_file_is_named(copy, name):
    (copy / "vocab.txt").unlink(missing_ok=True)
    toy.write(copy / name, "version https://git-lfs.github.com/spec/v1\n")
    with pytest.raises(InputError, match=f"{name}: damaged"):
        Corrector.load(copy)
    (copy / name).unlink()
    with pytest.raises(InputError, match=f"has no .*{name}"):
        Corrector.load(copy)


def test_a_bert_with_no_head_is_refused(copy):
    BertForMaskedLM.from_pretrained(copy).bert.save_pretrained(copy / "bare")
    (copy / "bare" / "model.safetensors").replace(copy / "model.safetensors")
    with pytest.raises(InputError, match="masked-LM head is needed"):
        Corrector.load(copy)


def test_it_is_no_tagger(saved):
    with pytest.raises(InputError, match="only a corrector"):
        Tagger.load(saved)
