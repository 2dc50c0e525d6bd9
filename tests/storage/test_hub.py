"""Downloads, through the hub's real client, from a hub and a proxy of our own on loopback."""

import hashlib
import socket
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import huggingface_hub
import pytest
from huggingface_hub import constants

from chinese_nlp_plugin import Corrector, InputError
from chinese_nlp_plugin.storage.base_files import DEFAULT_BASE, DEFAULT_REVISION, BaseFiles
from chinese_nlp_plugin.storage.hub import Progress
from tests.commands import run

CONFIG = b'{"hidden_size": 32}' + b" " * 4000
TOKEN = "hf_secret"


class Mirror(BaseHTTPRequestHandler):
    """Serves the same files for any model, and passes on the hub's Xet headers as mirrors do.

    A model whose name has ``private`` in it needs the token.
    """

    def answer(self):
        hub = self.server.hub
        hub.asked.append((self.command, self.path, self.headers["Range"]))
        hub.headers.append(str(self.headers))
        trouble = hub.troubles[self.command].pop(0) if hub.troubles[self.command] else None
        start = int((self.headers["Range"] or "bytes=0-").removeprefix("bytes=").rstrip("-"))
        contents = hub.files.get(self.path.rpartition("/")[2], b"")
        if trouble == "drop":
            return
        if trouble not in (None, "cut"):
            self.send_response(trouble)
        elif "private" in self.path and self.headers["Authorization"] != f"Bearer {TOKEN}":
            self.send_response(401)
        elif contents:
            self.send_response(206 if start else 200)
        else:
            self.send_response(404)
            self.send_header("X-Error-Code", "EntryNotFound")
        self.send_header("X-Repo-Commit", DEFAULT_REVISION)
        self.send_header("ETag", hashlib.sha256(contents).hexdigest())
        self.send_header("Content-Length", str(len(contents) - start))
        self.send_header("X-Xet-Hash", "2" * 64)
        self.send_header("X-Xet-Refresh-Route", f"http://{self.headers['Host']}/xet-token")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(contents[start : 2048 if trouble == "cut" else None])

    do_GET = do_HEAD = answer

    def log_message(self, *_):
        pass


class SocksProxy(Mirror):
    """Takes a SOCKS 5 handshake, and then answers in the place of the host that was asked for."""

    def handle(self):
        _, methods = self.rfile.read(2)
        self.rfile.read(methods)
        self.wfile.write(b"\5\0")
        self.rfile.read(10)  # Connect, to an IPv4 address and a port.
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        super().handle()


@contextmanager
def serving(handler, hub):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.hub = hub
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server.server_port
        server.shutdown()


@pytest.fixture
def closed_port():
    with socket.socket() as ours:  # Bound but not listening, so it refuses connections.
        ours.bind(("127.0.0.1", 0))
        yield ours.getsockname()[1]


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A mirror, which the client is set to ask, with a token, an empty cache and no real pauses."""

    def move_to(port, user=""):
        address = f"http://{user}127.0.0.1:{port}"
        monkeypatch.setenv("HF_ENDPOINT", address)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)

    hub = SimpleNamespace(asked=[], pauses=[], troubles={"HEAD": [], "GET": []}, move_to=move_to)
    hub.headers, hub.files = [], {"config.json": CONFIG}
    monkeypatch.setenv("HF_TOKEN", TOKEN)
    monkeypatch.setattr("time.sleep", hub.pauses.append)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", False)
    monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 1024)
    monkeypatch.delenv("CHINESE_NLP_BASE", raising=False)
    for name in ("all_proxy", "http_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    huggingface_hub.close_session()  # A session keeps the proxies that it started with.
    with serving(Mirror, hub) as port:
        move_to(port)
        yield hub
    huggingface_hub.close_session()


@pytest.fixture
def real_hub(hub, monkeypatch):
    """The same server, taken for the hub itself."""
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_HOME", f"{constants.ENDPOINT}/")
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", True)
    return hub


def fetch(name="toy/bert"):
    return BaseFiles(name).config["hidden_size"]


def test_a_file_comes_from_the_mirror_and_not_by_xet(hub):
    assert fetch() == 32
    assert {path for _, path, _ in hub.asked if "resolve" in path or "xet" in path} == {
        "/toy/bert/resolve/main/config.json"
    }


@pytest.mark.parametrize("server", ["hub", "real_hub"])
@pytest.mark.parametrize("name", ["toy/bert", DEFAULT_BASE])
def test_no_token_is_sent_for_a_public_model(request, server, name):
    hub = request.getfixturevalue(server)
    assert fetch(name) == 32
    assert TOKEN not in str(hub.headers)


def test_a_private_model_comes_from_the_hub_with_the_token(real_hub, monkeypatch):
    assert fetch("me/private") == 32
    monkeypatch.setenv("HF_TOKEN", "hf_another")
    with pytest.raises(InputError, match="hf auth login"):
        fetch("you/private")


def test_a_mirror_gets_the_token_only_from_the_users_own_download(hub):
    with pytest.raises(InputError, match="hf download me/private"):
        fetch("me/private")
    assert TOKEN not in str(hub.headers)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(constants, "HF_HUB_DISABLE_XET", True)
        huggingface_hub.hf_hub_download("me/private", "config.json")
    assert fetch("me/private") == 32


def test_no_token_is_sent_for_a_tokenizer_that_transformers_reads(hub, tmp_path):
    from tokenizers import Tokenizer, models

    tokens = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "好"]
    tokenizer = Tokenizer(models.Unigram([(token, -1.0) for token in tokens], unk_id=3))
    hub.files = {
        "config.json": b'{"model_type": "xlm-roberta"}',
        "tokenizer.json": tokenizer.to_str().encode(),
    }
    assert "好" in BaseFiles("toy/roberta").vocabulary().symbols
    assert TOKEN not in str(hub.headers)


def test_a_new_process_says_nothing_of_its_environment(hub, tmp_path):
    code = "import chinese_nlp_plugin.storage.hub as hub; hub.download('a/b', 'config.json', None)"
    variables = {"HF_ENDPOINT": constants.ENDPOINT, "HF_HOME": tmp_path, "HF_HUB_CACHE": tmp_path}
    run(sys.executable, "-c", code, **variables, HF_HUB_DISABLE_TELEMETRY=0, HF_HUB_OFFLINE=0)
    assert {path for _, path, _ in hub.asked} == {"/a/b/resolve/main/config.json"}
    assert "torch" not in str(hub.headers)


def test_bytes_are_counted_while_a_file_arrives(hub, monkeypatch):
    counts = []
    monkeypatch.setattr("tqdm.std.tqdm.update", lambda *_: counts.append(Progress.received))
    fetch()
    assert (counts, Progress.received) == ([1024, 2048, 3072, len(CONFIG)], 0)


@pytest.mark.parametrize("name", ["toy/bert", DEFAULT_BASE])
def test_a_cached_base_needs_no_network(hub, name):
    fetch(name)
    hub.asked.clear()
    assert fetch(name) == 32
    assert not hub.asked


def test_the_default_base_is_asked_for_at_its_pinned_revision(hub):
    fetch(DEFAULT_BASE)
    assert ("GET", f"/{DEFAULT_BASE}/resolve/{DEFAULT_REVISION}/config.json", None) in hub.asked


def test_a_file_that_the_model_lacks_is_named(hub):
    with pytest.raises(InputError, match=r"has no model\.safetensors or pytorch_model\.bin"):
        BaseFiles("toy/bert").check("")


def test_a_corrector_comes_by_name_and_not_in_silence(hub, bert, cli):
    hub.files = {path.name: path.read_bytes() for path in bert.iterdir()}
    arguments = "correct", "--no-protect-names", "--min-confidence=0", "--text=李明在上海学席"
    first = cli(*arguments, "--model=toy/corrector")
    assert first.err.count("toy/corrector is no folder, so it is downloaded from 127.0.0.1") == 1
    assert first.out == cli(*arguments, "--model", bert).out
    hub.asked.clear()
    assert cli(*arguments, "--model=toy/corrector").out == first.out
    assert not hub.asked


@pytest.mark.parametrize("name", ["macbert", "./a/b", "a/b/c", "models/b", "模型/b", Path("a/b")])
def test_what_looks_like_a_path_is_never_asked_of_the_hub(hub, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Path("models").mkdir()
    with pytest.raises(InputError, match="no such model folder"):
        Corrector.load(name)
    assert not hub.asked


def test_a_name_that_the_hub_lacks_may_be_a_mistyped_folder(hub):
    with pytest.raises(InputError, match="private/b is no folder, and cannot be downloaded"):
        Corrector.load("private/b")


def test_no_route_says_soon_why_and_what_to_do(hub, closed_port):
    hub.move_to(closed_port, user="me:secret@")
    with pytest.raises(InputError, match=r"127.0.0.1.*refused.*HF_ENDPOINT.*CHINESE_NLP_BASE") as e:
        fetch(DEFAULT_BASE)
    assert "secret" not in str(e.value)
    assert sum(hub.pauses) < 10


@pytest.mark.parametrize(
    "troubles",
    [
        {"HEAD": ["drop"]},
        {"HEAD": [None, "drop"]},
        {"HEAD": [503, 502, 429]},
        {"GET": ["drop", 429]},
    ],
)
def test_a_busy_hub_is_asked_again(hub, troubles):
    hub.troubles |= troubles
    assert fetch() == 32


@pytest.mark.parametrize("status", [503, 403])
def test_a_hub_that_keeps_refusing_is_quoted(hub, status):
    hub.troubles["HEAD"] = [status] * 9
    with pytest.raises(InputError, match=f"it answers HTTP {status}"):
        fetch()


def test_a_connection_that_drops_is_resumed(hub):
    hub.troubles["GET"] = ["cut"]
    assert fetch() == 32
    assert hub.asked[-1][2] == "bytes=2048-"


def test_a_socks_proxy_is_used(hub, closed_port, monkeypatch):
    hub.move_to(closed_port)
    with serving(SocksProxy, hub) as port:
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{port}")
        assert fetch() == 32


def test_a_proxy_of_no_known_kind_is_named_as_the_cause(hub, closed_port, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"socks4://me:secret@127.0.0.1:{closed_port}")
    with pytest.raises(InputError, match=r"proxy.*socks4") as caught:
        fetch()
    assert "secret" not in str(caught.value)
