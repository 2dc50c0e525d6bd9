"""Measure the CPU time of a keystroke on the page, in Chromium and in the server.

    python scripts/measure/benchmark_page.py prose.txt [CHECKOUT...]

The first 20,000 characters of the file are checked with the shipped models. Then a character is
typed at random places, and each time the page's check is awaited. Every checkout of this project
that is named gets the same keystrokes, in turn. It needs Linux, Chromium and Playwright.
"""

from __future__ import annotations

import argparse
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

KEYSTROKES = 31
READY = """new Promise((resolve) => {
    const status = document.getElementById("status");
    const look = () => status.dataset.state === "ready" && requestAnimationFrame(resolve);
    new MutationObserver(look).observe(status, { attributes: true });
    look();
})"""


@contextmanager
def serving(checkout: Path) -> Iterator[subprocess.Popen[bytes]]:
    """Run a checkout's server, which sees no config file and no personal word list."""
    command = [sys.executable, "-m", "chinese_nlp_plugin", "serve", "--port=0"]
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"XDG_CONFIG_HOME": folder, "PYTHONPATH": str(checkout.resolve())}
        with subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.PIPE) as server:
            try:
                yield server
            finally:
                server.terminate()


class Writer:
    """A tab that shows a checked text, with its server."""

    def __init__(self, browser: Browser, server: subprocess.Popen[bytes], text: str) -> None:
        assert server.stderr
        self._server, self._page = server, browser.new_page()
        self._page.set_default_timeout(0)
        self._page.goto(re.findall(r"http://\S+", server.stderr.readline().decode())[0])
        self._page.evaluate(READY)
        file = {"name": "a.txt", "mimeType": "", "buffer": text.encode()}
        self._page.set_input_files("#picker", file)  # type: ignore[arg-type]
        self._page.wait_for_selector("#file-name:has-text('a.txt')")
        self._page.evaluate(READY)
        self._devtools = self._page.context.new_cdp_session(self._page)
        self._devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def _seconds(self) -> tuple[float, float]:
        """Return the CPU time so far of the page's main thread, and of the server."""
        metrics = self._devtools.send("Performance.getMetrics")["metrics"]
        ticks = Path(f"/proc/{self._server.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        in_page = next(each["value"] for each in metrics if each["name"] == "TaskDuration")
        return in_page, sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

    def type_at(self, offset: int) -> list[float]:
        self._page.evaluate(f"text.focus(), text.setSelectionRange({offset}, {offset})")
        self._page.evaluate(READY)
        before = self._seconds()
        self._page.keyboard.insert_text("的")
        self._page.evaluate(READY)
        return [end - start for start, end in zip(before, self._seconds(), strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("prose", type=Path)
    parser.add_argument("checkouts", type=Path, nargs="*", default=[Path(__file__).parents[2]])
    args = parser.parse_args()
    text = args.prose.read_text("utf-8")[:20_000]
    with sync_playwright() as playwright, ExitStack() as stack:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        servers = [stack.enter_context(serving(checkout)) for checkout in args.checkouts]
        writers = [Writer(browser, server, text) for server in servers]
        offsets = random.Random(0).sample(range(len(text)), KEYSTROKES)
        rounds = [[writer.type_at(offset) for writer in writers] for offset in offsets]
    print("| Checkout | Page, median ms | Server, median ms |\n|---|---|---|")
    for checkout, times in zip(args.checkouts, zip(*rounds, strict=True), strict=True):
        page, server = (1000 * statistics.median(each) for each in zip(*times, strict=True))
        print(f"| {checkout} | {page:.0f} | {server:.0f} |")


if __name__ == "__main__":
    main()
