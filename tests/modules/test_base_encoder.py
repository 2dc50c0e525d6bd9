import hashlib
import shutil
import socket
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest import mock

import pytest
import safetensors.torch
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


def ask(attribute, port, cache):
    """Print an attribute of ``toy/bert``, or the error, with a port of ours as the hub."""
    code = f"""
import time
time.sleep = lambda _: print("paused to try again")
from chinese_nlp_plugin.modules.base_files import BaseFiles, InputError
try:
    print(BaseFiles("toy/bert").{attribute})
except InputError as error:
    print(error)
"""
    hub = {"HF_ENDPOINT": f"http://127.0.0.1:{port}", "HF_HOME": cache, "HF_HUB_CACHE": cache}
    plain = {"HF_HUB_DISABLE_XET": 0, "HF_HUB_OFFLINE": 0, "NO_PROXY": "127.0.0.1"}
    return run(sys.executable, "-c", code, **hub, **plain)


@pytest.fixture
def closed_port():
    with socket.socket() as ours:  # Bound but not listening, so it refuses connections.
        ours.bind(("127.0.0.1", 0))
        yield ours.getsockname()[1]


def test_a_cached_base_needs_no_network(bert, tmp_path, closed_port):
    repository = tmp_path / "models--toy--bert"
    shutil.copytree(bert, repository / "snapshots" / ("0" * 40))
    toy.write(repository / "refs" / "main", "0" * 40)
    assert ask("config['hidden_size']", closed_port, tmp_path) == "32\n"


def test_a_failed_download_says_at_once_what_to_do(tmp_path, closed_port):
    message = ask("config", closed_port, tmp_path)
    assert "HF_ENDPOINT" in message
    assert "CHINESE_NLP_BASE" in message
    assert "paused" not in message


def test_the_weights_come_from_a_mirror_that_passes_on_the_hubs_xet_headers(bert, tmp_path):
    weights, asked = (bert / "model.safetensors").read_bytes(), []

    class Mirror(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            self.send_response(200 if self.path.endswith("model.safetensors") else 404)
            self.send_header("X-Repo-Commit", "0" * 40)
            self.send_header("ETag", "1" * 64)
            self.send_header("Content-Length", str(len(weights)))
            self.send_header("X-Xet-Hash", "2" * 64)
            self.send_header("X-Xet-Refresh-Route", f"http://{self.headers['Host']}/xet-token")
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(weights)

    with HTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        printed = ask("fingerprint", server.server_port, tmp_path)
        server.shutdown()
    assert printed.strip() == BaseEncoder(str(bert)).fingerprint
    assert not any("xet" in path for path in asked)
