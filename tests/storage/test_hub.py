"""Downloads, through the hub's real client, from a hub and a proxy of our own on loopback."""

import hashlib
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import huggingface_hub
import pytest
from filelock import FileLock
from huggingface_hub import constants

from chinese_nlp_plugin import InputError
from chinese_nlp_plugin.storage.base_files import DEFAULT_BASE, DEFAULT_REVISION, BaseFiles

CONFIG = b'{"hidden_size": 32}' + b" " * 4000
ETAG = hashlib.sha256(CONFIG).hexdigest()


class Mirror(BaseHTTPRequestHandler):
    """Serves ``config.json`` of any model, and passes on the hub's Xet headers as mirrors do."""

    def answer(self):
        hub = self.server.hub
        hub.asked.append((self.command, self.path, self.headers["Range"]))
        trouble = hub.troubles[self.command].pop(0) if hub.troubles[self.command] else None
        start = int((self.headers["Range"] or "bytes=0-").removeprefix("bytes=").rstrip("-"))
        if trouble not in (None, "cut"):
            self.send_response(trouble)
        elif self.path.endswith("config.json"):
            self.send_response(206 if start else 200)
        else:
            self.send_response(404)
            self.send_header("X-Error-Code", "EntryNotFound")
        self.send_header("X-Repo-Commit", DEFAULT_REVISION)
        self.send_header("ETag", ETAG)
        self.send_header("Content-Length", str(len(CONFIG) - start))
        self.send_header("X-Xet-Hash", "2" * 64)
        self.send_header("X-Xet-Refresh-Route", f"http://{self.headers['Host']}/xet-token")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(CONFIG[start : 2048 if trouble == "cut" else None])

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
    """A mirror, which the client is set to ask, with an empty cache and no real pauses."""

    def move_to(port, user=""):
        address = f"http://{user}127.0.0.1:{port}"
        monkeypatch.setenv("HF_ENDPOINT", address)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)

    hub = SimpleNamespace(asked=[], pauses=[], troubles={"HEAD": [], "GET": []}, move_to=move_to)
    monkeypatch.setattr("time.sleep", hub.pauses.append)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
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


def fetch(name="toy/bert"):
    return BaseFiles(name).config["hidden_size"]


def test_a_file_comes_from_the_mirror_and_not_by_xet(hub):
    assert fetch() == 32
    assert {path for _, path, _ in hub.asked if "resolve" in path or "xet" in path} == {
        "/toy/bert/resolve/main/config.json"
    }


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


def test_no_route_says_at_once_why_and_what_to_do(hub, closed_port):
    hub.move_to(closed_port, user="me:secret@")
    with pytest.raises(InputError, match=r"127.0.0.1.*refused.*HF_ENDPOINT.*CHINESE_NLP_BASE") as e:
        fetch(DEFAULT_BASE)
    assert "secret" not in str(e.value)
    assert not hub.pauses


@pytest.mark.parametrize(
    "troubles", [{"HEAD": [503]}, {"HEAD": [None, 502]}, {"HEAD": [429]}, {"GET": [503, 500]}]
)
def test_a_busy_hub_is_asked_again(hub, troubles):
    hub.troubles |= troubles
    assert fetch() == 32


@pytest.mark.parametrize(("status", "pauses"), [(503, [1, 2, 4]), (403, [])])
def test_a_hub_that_keeps_refusing_is_quoted(hub, status, pauses):
    hub.troubles["HEAD"] = [status] * 9
    with pytest.raises(InputError, match=f"it answers HTTP {status}"):
        fetch()
    assert hub.pauses == pauses


def test_a_connection_that_drops_is_resumed(hub):
    hub.troubles["GET"] = ["cut"]
    assert fetch() == 32
    assert hub.asked[-1][2] == "bytes=2048-"


def test_the_part_that_a_killed_download_left_is_removed_but_not_a_live_one(hub, tmp_path):
    part = tmp_path / "models--toy--bert" / "blobs" / f"{ETAG}.0a1b2c3d.incomplete"
    lock = tmp_path / ".locks" / "models--toy--bert" / f"{ETAG}.lock"
    for path in (part, lock):
        path.parent.mkdir(parents=True)
        path.touch()
    hub.troubles["HEAD"] = [None, 401]  # So that the client does not wait for the lock.
    with FileLock(lock), pytest.raises(InputError):
        fetch()
    assert part.exists()
    assert fetch() == 32
    assert not list(tmp_path.rglob("*.incomplete"))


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
