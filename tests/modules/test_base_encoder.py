import shutil
import socket
import sys

import pytest
import torch

from chinese_nlp_plugin import InputError
from chinese_nlp_plugin.modules.base_encoder import DEFAULT_BASE, BaseEncoder
from tests import toy
from tests.commands import run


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


def ask_for_config(cache):
    code = "from chinese_nlp_plugin.modules.base_encoder import *\n"
    code += "import time; time.sleep = lambda _: None\n"  # The client pauses between its tries.
    code += "try: print(BaseEncoder('toy/bert').config['hidden_size'])\n"
    code += "except InputError as error: print(error)"
    with socket.socket() as ours:  # Bound but not listening, so it refuses connections.
        ours.bind(("127.0.0.1", 0))
        endpoint = f"http://127.0.0.1:{ours.getsockname()[1]}"
        variables = {"HF_ENDPOINT": endpoint, "HF_HUB_CACHE": cache, "NO_PROXY": "127.0.0.1"}
        return run(sys.executable, "-c", code, **variables)


def test_a_cached_base_needs_no_network(bert, tmp_path):
    repository = tmp_path / "models--toy--bert"
    shutil.copytree(bert, repository / "snapshots" / ("0" * 40))
    toy.write(repository / "refs" / "main", "0" * 40)
    assert ask_for_config(tmp_path) == "32\n"


def test_a_failed_download_says_what_to_do(tmp_path):
    message = ask_for_config(tmp_path)
    assert "HF_ENDPOINT" in message
    assert "CHINESE_NLP_BASE" in message
