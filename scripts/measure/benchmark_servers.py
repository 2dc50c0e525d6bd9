"""Time `chinese-nlp serve` and `chinese-nlp lsp` beside the library, with the shipped models.

    python scripts/measure/benchmark_servers.py sentences.txt

The file needs 2,000 different sentences, one on each line; what follows a tab is ignored. The
servers remember what they have checked, so no sentence is timed twice. Run it on an idle Linux
machine. It starts both servers itself, on loopback and on pipes.
"""

from __future__ import annotations

import argparse
import http.client
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from chinese_nlp_plugin import Corrector
from chinese_nlp_plugin.files import read_lines
from chinese_nlp_plugin.servers.lsp.server import PAUSE_SECONDS

CLIENTS = 16
SENTENCES_IN_A_PARAGRAPH = 4

Process = subprocess.Popen[bytes]


def timed(function: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = function()
    return time.perf_counter() - start, result


def report(measure: str, result: str, bar: str) -> None:
    print(f"| {measure} | {result} | {bar} |", flush=True)


@contextmanager
def started(*arguments: str) -> Iterator[Process]:
    """A server that sees no config file and no personal word list."""
    command = [sys.executable, "-m", "chinese_nlp_plugin", *arguments]
    pipes: Any = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"XDG_CONFIG_HOME": folder}
        with subprocess.Popen(command, cwd=folder, env=environment, **pipes) as process:
            try:
                yield process
            finally:
                process.terminate()


class WebClient:
    """One connection, kept alive."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._connection = http.client.HTTPConnection("127.0.0.1", port)
        self._used_at = 0.0

    def post(self, path: str, form: bool = False, **fields: Any) -> bytes:
        if time.monotonic() - self._used_at > 4:  # The server closes an idle connection.
            self._connection.close()
        data = urlencode(fields) if form else json.dumps(fields, ensure_ascii=False)
        self._connection.request("POST", path, data.encode())
        response = self._connection.getresponse()
        body = response.read()
        assert response.status == 200, body
        self._used_at = time.monotonic()
        return body

    def correct(self, text: str) -> Any:
        return json.loads(self.post("/api/correct", text=text))


class Editor:
    """As much of a client of the language server as typing in one Markdown file needs."""

    def __init__(self, process: Process) -> None:
        assert process.stdin and process.stdout
        self._input, self._output = process.stdin, process.stdout
        self._document: dict[str, Any] = {"uri": "untitled:draft.md", "version": 0}
        self._send("initialize", {"capabilities": {}}, id=1)
        self._receive()
        item = self._document | {"languageId": "markdown", "text": ""}
        self._send("textDocument/didOpen", {"textDocument": item})
        self._receive()

    def _send(self, method: str, params: Any, **more: Any) -> None:
        message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
        body = json.dumps(message, ensure_ascii=False).encode()
        self._input.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._input.flush()

    def _receive(self) -> Any:
        length = int(self._output.readline().split()[1])
        while self._output.readline().strip():
            pass
        return json.loads(self._output.read(length))

    def change(self, text: str) -> None:
        """Returns at the first diagnostics, which are whole unless the check takes a second."""
        self._document["version"] += 1
        changes = {"textDocument": self._document, "contentChanges": [{"text": text}]}
        self._send("textDocument/didChange", changes)
        while self._receive()["params"]["version"] != self._document["version"]:
            pass

    def settle(self) -> None:
        """Wait for the end of the check, as the action that fixes all does."""
        start = {"line": 0, "character": 0}
        context = {"diagnostics": [], "only": ["source.fixAll"]}
        params = {"textDocument": self._document, "range": {"start": start, "end": start}}
        self._send("textDocument/codeAction", params | {"context": context}, id=2)
        while "id" not in self._receive():
            pass


def one_sentence(corrector: Corrector, client: WebClient, texts: list[str]) -> float:
    """Returns the server's mean time for a sentence. It and the library take turns."""
    library = server = 0.0
    for text in texts:
        library += timed(partial(corrector.correct, text))[0] / len(texts)
        server += timed(partial(client.correct, text))[0] / len(texts)
    length = statistics.mean(map(len, texts))
    result = f"{server * 1000:.1f} ms, {server / library:.2f} times the library's"
    report(f"One sentence of {length:.0f} characters", result, "at most 1.3")
    return server


def many_clients(corrector: Corrector, port: int, texts: list[str]) -> None:
    def client(number: int) -> list[Any]:
        return list(map(WebClient(port).correct, texts[number::CLIENTS]))

    library, corrections = timed(lambda: list(corrector.correct_many(texts)))
    with ThreadPoolExecutor(CLIENTS) as pool:
        server, answers = timed(lambda: list(pool.map(client, range(CLIENTS))))
    expected = json.loads(json.dumps([asdict(correction) for correction in corrections]))
    same = all(answers[number] == expected[number::CLIENTS] for number in range(CLIENTS))
    result = f"{len(texts) / server:.1f} sentences/s, {library / server:.2f} of the library's"
    result += "; the same answers" if same else "; DIFFERENT ANSWERS"
    report(f"{CLIENTS} clients at once", result, "at least 0.8")


def other_settings(corrector: Corrector, client: WebClient, text: str) -> None:
    """Check a new text, and then check it again with one setting changed."""
    first = timed(partial(corrector.correct, text))[0], timed(partial(client.correct, text))[0]
    changes: dict[str, Any] = {"min_confidence": 0.5, "checks": "spelling", "protect": [text[:2]]}
    for name, value in changes.items():
        other = Corrector.load(**{"checks": "all", name: value})
        fields = {} if name == "protect" else {name: value}
        if name == "protect":
            client.post("/v2/words/add", form=True, word=value[0])
        in_library = timed(partial(other.correct, text))[0] / first[0]
        in_server = timed(partial(client.post, "/api/correct", text=text, **fields))[0] / first[1]
        result = f"{in_library:.3f} of the first in the library, {in_server:.3f} in the server"
        report(f"{len(text):,} characters again, with another `{name}`", result, "at most 0.15")


def document_of(sentences: Iterator[str], characters: int) -> str:
    text = ""
    while len(text) < characters:
        text += "".join(islice(sentences, SENTENCES_IN_A_PARAGRAPH)) + "\n\n"
    return text


def keystrokes(
    name: str, check: Callable[[str], Any], text: str, sentence: float, pause: float = 0
) -> None:
    """Type a character at random places of a document that has been checked."""
    rng, times = random.Random(0), []
    for _ in range(30):
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(text.replace("\n", "")) + text[at:]
        times.append(timed(partial(check, text))[0] - pause)
    median = statistics.median(times)
    result = f"{median * 1000:.0f} ms, {median / sentence:.1f} times one sentence"
    report(f"A keystroke in {len(text):,} characters, {name}", result, "at most 3")


def resident_megabytes(process: Process) -> float:
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1024


def memory(process: Process, client: WebClient, texts: list[str], requests: int) -> None:
    """Every text is new. One in 40 goes through the models, and the rest through the rules."""
    sizes = []
    for number in range(requests + 1):
        checks = "punctuation,names" if number % 40 else "all"
        client.post("/api/correct", text=f"{texts[number % len(texts)]}{number}", checks=checks)
        if number % (requests // 4) == 0:
            sizes.append(f"{resident_megabytes(process):.0f}")
    report(f"Memory over {requests:,} requests", ", ".join(sizes) + " MB", "flat")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sentences")
    parser.add_argument("--scale", type=float, default=1, help="a share of the work, to try it out")
    args = parser.parse_args()
    texts = sorted({line.text.partition("\t")[0] for line in read_lines(args.sentences)} - {""})
    if len(texts) < 2000:
        parser.error(f"{args.sentences} has only {len(texts)} different sentences")
    random.Random(0).shuffle(texts)
    fresh = iter(texts)

    def take(count: int) -> list[str]:
        return list(islice(fresh, round(count * args.scale)))

    corrector = Corrector.load(checks="all")
    document = document_of(fresh, round(20_000 * args.scale))
    print("| Measure | Result | Bar |\n|---|---|---|")
    with started("serve", "--port=0") as process:
        assert process.stderr
        client = WebClient(int(re.findall(rb":(\d+)/", process.stderr.readline())[0]))
        for text in take(20):
            corrector.correct(text)
            client.correct(text)
        sentence = one_sentence(corrector, client, take(80))
        many_clients(corrector, client.port, take(256))
        for characters in 100, round(5_000 * args.scale):
            other_settings(corrector, client, document_of(fresh, characters))

        def check_in_page(text: str) -> None:
            client.post("/page/check", text=text)

        check_in_page(document)
        keystrokes("page", check_in_page, document, sentence)
        memory(process, client, texts, round(10_000 * args.scale))
    with started("lsp") as process:
        editor = Editor(process)
        editor.change(document)
        editor.settle()
        keystrokes("language server", editor.change, document, sentence, PAUSE_SECONDS)


if __name__ == "__main__":
    main()
