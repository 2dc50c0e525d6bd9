"""The test format of the SIGHAN bake-offs: sentences in one file, their corrections in another."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping

from chinese_nlp_plugin.corpora.records import Record
from chinese_nlp_plugin.files import Line
from chinese_nlp_plugin.text.differences import Pair

INPUT = re.compile(r"\s*\((?:pid|NID)=([^)]+)\)\s?(.*)")
TRUTH = re.compile(
    r"\s*([A-Za-z0-9_-]+)\s*,\s*(0|[1-9]\d*\s*,\s*\S(?:\s*,\s*[1-9]\d*\s*,\s*\S)*)[\s,]*"
)

Replacements = dict[int, str]


def _by_id(
    lines: Iterable[Line], pattern: re.Pattern[str], form: str
) -> dict[str, tuple[Line, str]]:
    found: dict[str, tuple[Line, str]] = {}
    for line in lines:
        if not line.text.strip():
            continue
        if not (match := pattern.fullmatch(line.text)):
            raise line.error(f"expected `{form}`")
        if match[1] in found:
            raise line.error(f"{match[1]} stands here for the second time")
        found[match[1]] = line, match[2]
    return found


def read_inputs(lines: Iterable[Line]) -> dict[str, tuple[Line, str]]:
    """Return each sentence, by its id."""
    return _by_id(lines, INPUT, "(pid=ID) text")


def read_truths(lines: Iterable[Line]) -> dict[str, tuple[Line, Replacements]]:
    """Return each sentence's corrections by offset, by its id."""
    truths = {}
    for name, (line, rest) in _by_id(lines, TRUTH, "ID, position, character, ...").items():
        changes = re.findall(r"(\d+)\s*,\s*(\S)", rest)
        truths[name] = line, {int(position) - 1: character for position, character in changes}
    return truths


def join(
    inputs: Mapping[str, tuple[Line, str]], truths: Mapping[str, tuple[Line, Replacements]]
) -> Iterator[Record[Pair]]:
    """Yield the pairs, in the order of the inputs."""
    for name, (line, _) in truths.items():
        if name not in inputs:
            raise line.error(f"there is no sentence with the id {name}")
    for name, (line, text) in inputs.items():
        if name not in truths:
            raise line.error(f"there is no answer for {name}")
        truth_line, changes = truths[name]
        if changes and max(changes) >= len(text):
            raise truth_line.error(f"position {max(changes) + 1} is past the end of {name}")
        corrected = "".join(changes.get(index, old) for index, old in enumerate(text))
        yield Record(Pair(text, corrected), line)
