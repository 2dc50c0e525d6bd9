"""Measure `chinese-nlp proofread`: its speed on each kind of input, its cache and its memory.

    python scripts/measure/benchmark_proofread.py prose.txt [--full | --csv]

The file holds Chinese prose, a sentence on each line. The same paragraphs of it are proofread as
plain text, as a .docx and as a folder of Markdown files. Run it on an idle machine. It needs the
`dev` extra. By default it takes a tenth of the full size, or about two minutes. With --csv it
times the check of punctuation on a small and a large table instead.
"""

from __future__ import annotations

import argparse
import csv
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

import docx

FULL_SIZE = 300_000  # Characters.
FULL_FILES = 2_000
PARAGRAPHS_IN_A_FILE = 2
TABLE_ROWS = 20_000, 200_000
RUN_LENGTH = 12  # Word cuts a paragraph into runs wherever its writer paused.


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s with start-up, {self.megabytes:.0f} MB"


@dataclass(frozen=True)
class Command:
    """Runs `proofread` in a process of its own, with a cache that starts out empty."""

    folder: Path
    cpu_time: bool

    def __call__(self, *arguments: str, rounds: int = 1) -> Cost:
        costs = [self._once(arguments) for _ in range(rounds)]
        seconds = statistics.median(cost.seconds for cost in costs)
        return Cost(seconds, statistics.median(cost.megabytes for cost in costs))

    def _once(self, arguments: Sequence[str]) -> Cost:
        start = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-m", "chinese_nlp_plugin", "proofread", *arguments],
            cwd=self.folder,
            env=os.environ | {"CHINESE_NLP_CACHE": str(self.folder / "cache")},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            said = process.stderr.read() if process.stderr else ""
            _, status, usage = os.wait4(process.pid, 0)
        elapsed = time.perf_counter() - start
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            sys.exit(said)
        megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
        return Cost(usage.ru_utime + usage.ru_stime if self.cpu_time else elapsed, megabytes)


def read_paragraphs(path: Path, count: int) -> list[str]:
    """Return paragraphs of whole sentences, of which the full number would make the full size."""
    average = FULL_SIZE / FULL_FILES / PARAGRAPHS_IN_A_FILE
    paragraphs: list[str] = []
    paragraph, characters = "", 0
    with open(path, encoding="utf-8") as lines:
        for sentence in map(str.strip, lines):
            paragraph += sentence
            characters += len(sentence)
            if paragraph and characters >= average * (len(paragraphs) + 1):
                paragraphs.append(paragraph)
                paragraph = ""
            if len(paragraphs) == count:
                return paragraphs
    sys.exit(f"{path}: {average * count:,.0f} characters are needed")


def write_text(path: Path, paragraphs: Sequence[str]) -> None:
    path.write_text("\n\n".join(paragraphs) + "\n", encoding="utf-8")


def write_word(path: Path, paragraphs: Sequence[str]) -> None:
    document = docx.Document()
    for text in paragraphs:
        paragraph = document.add_paragraph()
        for index, start in enumerate(range(0, len(text), RUN_LENGTH)):
            paragraph.add_run(text[start : start + RUN_LENGTH]).bold = index % 3 == 1
    document.save(str(path))


def write_markdown(folder: Path, paragraphs: Sequence[str]) -> None:
    """Small files in folders of a hundred, with front matter, emphasis, a link and code."""
    for number, start in enumerate(range(0, len(paragraphs), PARAGRAPHS_IN_A_FILE)):
        first, second = paragraphs[start : start + PARAGRAPHS_IN_A_FILE]
        path = folder / f"{number // 100:03}" / f"{number:05}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            f"---\nid: {number}\n---\n\n**{first}**\n\n```sh\nmake page-{number}\n```\n\n"
            f"- [{second[:2]}](../{number}.md){second[2:]}\n",
            encoding="utf-8",
        )


def write_table(path: Path, paragraphs: Sequence[str], rows: int) -> None:
    """Write a table in which no two cells are alike, and every tenth has half-width commas."""
    with open(path, "w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["id", "text", "score"])
        for number, paragraph in zip(range(rows), cycle(paragraphs)):
            text = f"第{number}条：{paragraph[:30]}。"
            writer.writerow([number, text if number % 10 else text.replace("，", ","), number % 5])


def table_runs(proofread: Command, paragraphs: Sequence[str]) -> None:
    """Print how the cost of a CSV file grows with its rows."""
    write_text(proofread.folder / "one.txt", ["好。"])
    proofread("one.txt", "--checks", "punctuation")  # Builds the model's graphs.
    seconds = []
    for rows in TABLE_ROWS:
        write_table(proofread.folder / "table.csv", paragraphs, rows)
        cost = proofread("table.csv", "--checks", "punctuation", "--write", "--unsafe")
        seconds.append(cost.seconds)
        print(f"{rows:,} rows: {cost}")
    print(f"{seconds[1] / seconds[0]:.1f} times the time")


def first_runs(proofread: Command, paragraphs: Sequence[str]) -> float:
    """Print the speed on each input with an empty cache. Returns a Markdown file's seconds."""
    folder, characters = proofread.folder, sum(map(len, paragraphs))
    write_text(folder / "one.txt", ["我门明天一起去图书馆看书。"])
    write_text(folder / "plain.txt", paragraphs)
    write_word(folder / "report.docx", paragraphs)
    write_markdown(folder / "docs", paragraphs)
    proofread("one.txt")  # Builds the model's graphs.
    start_up = proofread("one.txt", "--no-cache", rounds=3).seconds
    print(f"{characters:,} characters. Start-up, {start_up:.2f} s, is left out of the speeds.")

    inputs = {
        "plain text": ["plain.txt"],
        ".docx, with a tracked copy written": ["report.docx", "--out", "checked.docx"],
        f"{len(paragraphs) // PARAGRAPHS_IN_A_FILE:,} Markdown files": ["docs"],
    }
    times: list[float] = []
    for name, arguments in inputs.items():
        (folder / "cache" / "results.sqlite").unlink()
        cost = proofread(*arguments)
        times.append(cost.seconds - start_up)
        speed = f"{characters / times[-1]:,.0f} characters/s"
        print(f"{name}: {speed}, {times[0] / times[-1]:.2f} of plain text, {cost.megabytes:.0f} MB")
    write_text(folder / "words", [paragraphs[0][:2]])
    for change in "", "--min-confidence=0.5", "--protect=words", "--checks=spelling,punctuation":
        again = proofread("docs", *change.split(), rounds=3)
        shares = again.seconds / cost.seconds, (again.seconds - start_up) / times[-1]
        print(f"again {change}: {shares[0]:.3f} of the first run, {shares[1]:.3f} less start-up")
    return times[-1] / (len(paragraphs) // PARAGRAPHS_IN_A_FILE)


def cached_runs(proofread: Command, paragraphs: Sequence[str], many: int) -> float:
    """Print the cost of large inputs that repeat the cached paragraphs.

    Returns a Markdown file's seconds. Start-up cancels out between a small and a large folder.
    """
    folder, few, costs = proofread.folder, many // 20, []
    for files in (few, many):
        shutil.rmtree(folder / "many", ignore_errors=True)
        repeated = list(islice(cycle(paragraphs), files * PARAGRAPHS_IN_A_FILE))
        write_markdown(folder / "many", repeated)
        costs.append(proofread("many"))
        print(f"{files:,} cached files: {costs[-1]}")

    repeated = list(islice(cycle(paragraphs), FULL_FILES * PARAGRAPHS_IN_A_FILE))
    write_word(folder / "long.docx", repeated)
    cost = proofread("long.docx", "--out", "checked.docx")
    print(f"a cached .docx of {sum(map(len, repeated)):,} characters: {cost}")
    return (costs[1].seconds - costs[0].seconds) / (many - few)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("prose", type=Path)
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--files", type=int, default=FULL_FILES // 10, help="of 150 characters each")
    size.add_argument("--full", action="store_true", help="300,000 characters and 2,000 files")
    size.add_argument("--csv", action="store_true", help="tables of 20,000 and 200,000 rows")
    parser.add_argument("--cpu-time", action="store_true", help="count CPU time, not the clock's")
    args = parser.parse_args()

    files = FULL_FILES if args.full else args.files
    paragraphs = read_paragraphs(args.prose, files * PARAGRAPHS_IN_A_FILE)
    with tempfile.TemporaryDirectory() as folder:
        proofread = Command(Path(folder), args.cpu_time)
        if args.csv:
            table_runs(proofread, paragraphs)
            return
        first = first_runs(proofread, paragraphs)
        cached = cached_runs(proofread, paragraphs, many=20_000 if args.full else 4_000)
    gain = f"{first / cached:.0f} times as fast"
    print(f"a file takes {1000 * first:.0f} ms, and from the cache {1000 * cached:.2f} ms: {gain}")


if __name__ == "__main__":
    main()
