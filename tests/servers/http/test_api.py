"""The JSON routes, and what holds for every route: limits, guards, load and shutdown."""

import json
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict

import httpx
import pytest

from chinese_nlp_plugin import InputError
from chinese_nlp_plugin.corrector import Corrector
from chinese_nlp_plugin.servers.http import endpoint, web
from tests.commands import ENVIRONMENT, ROOT
from tests.servers import fakes

SLOW_DOCUMENT = "".join(f"第{n}行走得很慢很慢。\n" for n in range(3000))


def as_json(result):
    return json.loads(json.dumps(asdict(result)))


def start_request(server, path, fields, length=None):
    """A connection on which a request has been sent, and nothing read."""
    body = json.dumps(fields).encode()
    head = (
        f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length or len(body)}\r\n\r\n"
    )
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    connection.sendall(head.encode() + body)
    return connection


def test_correct_answers_as_the_library_does(server):
    texts = ["😀这个问提,我有个建意。", "", "问\r\n提\ud800\x00", "去图馆看书。" * 60]
    expected = list(map(as_json, Corrector(fakes.pipeline(fakes.TableModel())).correct_many(texts)))
    many = server.client.post("/api/correct", content=json.dumps({"texts": texts}))
    assert many.json() == {"results": expected}
    one = server.client.post("/api/correct", json={"text": texts[0]})
    assert one.json() == expected[0]
    assert one.json()["corrected"] == "😀这个问题，我有个建意。"
    assert server.client.post("/api/correct", json={"texts": []}).json() == {"results": []}


def test_a_request_wins_over_the_config_which_is_read_again_when_it_changes(serve, tmp_path):
    config = tmp_path / "config.toml"
    config.write_text('checks = ["spelling"]\nprotect = ["高心"]\n', encoding="utf-8")
    with serve(config=config) as server:

        def post(**options):
            return server.client.post("/api/correct", json={"text": "很高心,有建意。"} | options)

        assert post().json()["corrected"] == "很高心,有建意。"
        assert post(checks="all", min_confidence=0.4).json()["corrected"] == "很高心，有建议。"
        config.write_text('checks = ["spelling"]\n')
        assert post().json()["corrected"] == "很高兴,有建意。"
        config.write_text("\nchecks = 1\n")
        assert post().status_code == 500
        assert "config.toml:2" in post().json()["error"]


def test_tag_is_flat_unless_asked_and_counts_from_the_start_of_a_long_text(server):
    text = "天气不错。" * 60 + "李明在浙江大学"
    for nested, names in (False, ["李明", "浙江大学"]), (True, ["李明", "浙江大学", "浙江"]):
        answer = server.client.post("/api/tag", json={"texts": [text], "nested": nested}).json()
        assert [text[e["start"] : e["end"]] for e in answer["results"][0]["entities"]] == names


def test_a_tagger_that_fails_to_load_is_tried_again(serve):
    outcomes = [fakes.TableTagger(), None]

    def load():
        if tagger := outcomes.pop():
            return tagger
        raise InputError("no model")

    with serve(load_tagger=load) as server:
        answers = [server.client.post("/api/tag", json={"text": "李明"}) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [500, 200, 200]


def test_bad_requests_get_their_cause(server):
    cases = [
        (b"", 400, "not JSON"),
        (b"[" * 100_000, 400, "not JSON"),
        ('{"text": "问提"}'.encode("gbk"), 400, "not UTF-8"),
        (b"[]", 400, "JSON object"),
        (b"{}", 400, "either text or texts"),
        ({"text": "a", "texts": []}, 400, "either text or texts"),
        ({"text": 1}, 400, "text must be a string"),
        ({"text": None}, 400, "text is missing"),
        ({"texts": "a"}, 400, "list of strings"),
        ({"texts": ["a", None]}, 400, "texts[1]"),
        ({"text": "a", "min-confidence": 1}, 400, "unknown field 'min-confidence'"),
        ({"text": "a", "min_confidence": 2}, 400, "from 0 to 1"),
        ({"text": "a", "min_confidence": True}, 400, "from 0 to 1"),
        ({"text": "a", "min_confidence": float("nan")}, 400, "from 0 to 1"),
        ({"text": "a", "checks": "grammar"}, 400, "unknown check 'grammar'"),
        ({"text": "a", "checks": [["spelling"]]}, 400, "unknown check"),
        ({"texts": ["a" * 100_001] * 2}, 413, "200,000"),
        ({"texts": [""] * 10_001}, 413, "10,000"),
        (iter([b" " * 1_000_000] * 5), 413, "4,000,000"),
    ]
    for body, status, cause in cases:
        content = json.dumps(body) if isinstance(body, dict) else body
        answer = server.client.post("/api/correct", content=content)
        assert (answer.status_code, cause in answer.json()["error"]) == (status, True), cause
    assert server.client.get("/api/correct").status_code == 405
    assert "Not Found" in server.client.get("/page/../web.py").json()["error"]


def test_a_large_body_is_refused_before_it_is_sent(server):
    with start_request(server, "/page/open", {}, length=10**9) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_body_that_never_arrives_is_given_up(server, monkeypatch):
    monkeypatch.setattr(endpoint, "BODY_SECONDS", 0.05)
    with start_request(server, "/api/correct", {}, length=100) as connection:
        assert connection.recv(12) == b"HTTP/1.1 408"


def test_a_crash_is_a_500_that_shows_no_text(server, capsys):
    answer = server.client.post("/api/correct", json={"text": f"机密{fakes.CRASH}"})
    streamed = server.client.post("/page/check", json={"text": f"机密{fakes.CRASH}"})
    assert answer.status_code == 500
    assert answer.json() == {"error": "internal error (RuntimeError)"}
    assert streamed.json() == {"status": 500, "why": None}
    logged = capsys.readouterr().err
    assert "read_batch" in logged
    assert "机密" not in logged
    assert server.client.post("/api/correct", json={"text": "问提"}).json()["corrected"] == "问题"


def test_sixteen_clients_get_the_answers_of_one(server):
    texts = [f"第{n}个问提。" * (n % 30) + "很高心" * (n % 3) for n in range(64)]
    with ThreadPoolExecutor(16) as pool:
        answers = pool.map(
            lambda text: server.client.post("/api/correct", json={"text": text}), texts
        )
        found = [answer.json() for answer in answers]
    assert found == list(
        map(as_json, Corrector(fakes.pipeline(fakes.TableModel())).correct_many(texts))
    )


@pytest.mark.parametrize("path", ["/api/correct", "/page/check"])
def test_long_documents_let_a_short_request_in_and_stop_when_their_clients_leave(server, path):
    with start_request(server, path, {"text": SLOW_DOCUMENT}):
        fakes.wait_until(lambda: server.model.read)
        assert server.client.post("/api/correct", json={"text": "问提"}).json()["edits"]
    for _ in range(3):  # By the end of these, the server has seen the connection close.
        server.client.get("/v2/healthcheck")
    read = len(server.model.read)
    server.model.open_gate()
    for number in range(10):  # The long document would get a turn between these.
        server.client.post("/api/correct", json={"text": f"第{number}个"})
    assert server.model.read[read:] == [f"第{number}个" for number in range(10)]
    assert read < 3000


def test_a_full_queue_answers_503_at_once_and_recovers(serve, monkeypatch):
    monkeypatch.setattr(web, "MAX_REQUESTS", 2)
    with serve() as server:

        def post():
            return server.client.post("/api/correct", json={"text": "好"})

        with ExitStack() as stack:
            for text in "很慢", "太慢":
                stack.enter_context(start_request(server, "/api/correct", {"text": text}))
            fakes.wait_until(lambda: len(server.model.read) == 2)
            assert (post().status_code, post().headers["Retry-After"]) == (503, "1")
            assert server.client.get("/v2/healthcheck").text == "OK"
        server.model.open_gate()
        fakes.wait_until(lambda: post().status_code == 200)


def test_a_request_that_outlasts_the_server_gets_a_503(serve, monkeypatch):
    monkeypatch.setattr(web, "_SECONDS_TO_FINISH", 0.01)
    with serve() as server:
        connection = start_request(server, "/api/correct", {"text": "很慢"})
        fakes.wait_until(lambda: server.model.read)
        server.stop()
        with connection:
            assert connection.recv(12) == b"HTTP/1.1 503"


def test_on_loopback_a_foreign_host_is_refused(serve):
    hosts = {"localhost:8081": 200, "[::1]:80": 200, "127.0.0.1": 200}
    hosts |= {"example.test": 403, "127.0.0.1.example.test:8081": 403, "localhost.test": 403}
    with serve() as local, serve(on_loopback=False) as public:
        for host, status in hosts.items():
            assert local.client.get("/", headers={"Host": host}).status_code == status, host
            assert public.client.get("/", headers={"Host": host}).status_code == 200


def test_only_allowed_origins_may_read_or_change_anything(serve):
    with serve(origins=["https://Wiki.test/", "moz-extension://*"]) as server:
        cases = [
            ("https://other.test", 403, False),
            ("https://wiki.test.other.test", 403, False),
            ("http://127.0.0.1:1", 403, False),
            ("null", 403, False),
            ("https://obsidian.md", 403, False),
            ("app://obsidian.md", 200, True),
            (server.url, 200, False),
            ("chrome-extension://abc", 200, False),
            ("https://wiki.test", 200, True),
            ("moz-extension://1234", 200, True),
        ]
        for origin, status, may_read in cases:
            headers = {"Origin": origin}
            answer = server.client.post("/v2/words/add", data={"word": origin}, headers=headers)
            assert answer.status_code == status, origin
            assert ("Access-Control-Allow-Origin" in answer.headers) == may_read, origin
        added = [origin for origin, status, _ in cases if status == 200]
        assert server.client.get("/v2/words").json() == {"words": added}
        assert server.client.get("/v2/words/add?word=a").status_code == 405

        asking = {"Origin": "https://wiki.test", "Access-Control-Request-Method": "POST"}
        assert server.client.options("/api/correct", headers=asking).status_code == 200
        script = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"}
        assert server.client.get("/v2/words", headers=script).status_code == 403


def test_the_command_serves_logs_no_text_and_ends_cleanly_on_sigterm(tmp_path):
    command = [sys.executable, "-m", "tests.servers.fakes", "serve", "--port=0"]
    (tmp_path / ".chinese-nlp.toml").write_text('[rules]\n"因该" = "应该"\n', encoding="utf-8")
    home = {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path), "PYTHONPATH": str(ROOT)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, env=ENVIRONMENT | home, **pipes) as process:
        try:
            url = process.stdout.readline().split()[2]
            assert url.startswith("http://127.0.0.1:")
            answer = httpx.get(f"{url}v2/check?language=auto&text=因该", trust_env=False)
            assert answer.json()["matches"][0]["replacements"] == [{"value": "应该"}]
        finally:
            process.send_signal(signal.SIGTERM)
        assert (process.stdout.read(), process.wait()) == ("", 0)


def test_the_command_refuses_bad_settings_before_it_loads_a_model(cli, server, tmp_path):
    assert "in use" in cli("serve", "--port", server.port, status=2).err
    assert "not an origin" in cli("serve", "--allow-origin", "wiki.test", status=2).err
    for command in "serve", "lsp":
        assert "none.toml" in cli(command, "--config", tmp_path / "none.toml", status=2).err
