import json
import shutil

import pytest
import torch

from chinese_nlp_plugin import InputError, Tagger
from chinese_nlp_plugin.runtimes.torch.folder import read_network
from chinese_nlp_plugin.storage import model_folder
from tests import toy


def test_a_network_comes_back_as_it_was(tmp_path):
    network = toy.lse(aligned_decoder=True, confusion_prior=True, warm_start=True, adapter_rank=2)
    again = read_network(model_folder.open_folder(toy.save(network, tmp_path)))
    tokens = toy.padded(toy.sentences([5, 3], len(network.target)))
    assert torch.equal(again(tokens, tokens), network(tokens, tokens))


@pytest.mark.parametrize("name", ["entities", "entities-small"])
def test_a_shipped_name_is_never_a_path(wild_tagger, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(wild_tagger, name)
    assert model_folder.locate(name) == model_folder.SHIPPED / name
    assert model_folder.open_folder(f"./{name}").path.resolve() == tmp_path.resolve() / name


def edit_config(folder, **changes):
    config = json.loads((folder / "config.json").read_text())
    toy.write(folder / "config.json", json.dumps(config | changes))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda f: edit_config(f, format_version=2), "version 2 is newer"),
        (lambda f: edit_config(f, network={"rnn_dim": 4}), "damaged.*do not fit"),
        (lambda f: edit_config(f, network={"colour": 4}), "damaged"),
        (lambda f: toy.write(f / "config.json", "[]"), "damaged"),
        (lambda f: toy.write(f / "config.json", "{"), "damaged"),
        (lambda f: toy.write(f / "model.safetensors", "cut"), "model.safetensors does not match"),
        (lambda f: (f / "vocabulary.json").unlink(), "vocabulary.json: No such file"),
    ],
)
def test_a_damaged_or_newer_folder_is_refused(wild_tagger, tmp_path, damage, message):
    folder = shutil.copytree(wild_tagger, tmp_path / "copy")
    damage(folder)
    with pytest.raises(InputError, match=message):
        Tagger.load(folder)


@pytest.mark.parametrize("name", ["README.md", "thesis.txt"])
def test_a_users_folder_is_never_replaced(tmp_path, name):
    path = toy.write(tmp_path / name, "mine")
    with pytest.raises(InputError, match="will not replace"):
        toy.save(toy.tagger(), tmp_path)
    assert path.read_text() == "mine"
