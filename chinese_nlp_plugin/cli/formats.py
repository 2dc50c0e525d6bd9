"""The line-by-line output formats of ``correct`` and ``tag``."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any, TextIO

from chinese_nlp_plugin.cli.inputs import STDIN, TEXT
from chinese_nlp_plugin.files import Line
from chinese_nlp_plugin.text.annotations import Correction, Edit, Entity, Tagging
from chinese_nlp_plugin.text.tags import to_tags

_CONTEXT = 16
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class Format:
    """Prints the result for each line, between a ``head`` and a ``tail``."""

    head = tail = ""

    def __init__(self, render: Callable[[Line, Any], str]) -> None:
        self._render, self._unfinished = render, False

    def write(self, line: Line, result: Correction | Tagging) -> None:
        """Print one result. A file that lacks its last newline does not run into the next."""
        text = self._render(line, result)
        sys.stdout.write("\n" + text if self._unfinished and line.number == 1 else text)
        self._unfinished = bool(text) and not text.endswith(("\n", "\r"))

    def __enter__(self) -> Format:
        sys.stdout.write(self.head)
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure is None:
            sys.stdout.write(self.tail)


def marked(
    result: Correction | Tagging, mark: Callable[[Any], str], plain: Callable[[str], str] = str
) -> Iterator[str]:
    """The text in parts: ``mark`` of each edit or entity, and ``plain`` of what lies between."""
    spans: tuple[Edit | Entity, ...]
    spans, position = result.edits if isinstance(result, Correction) else result.entities, 0
    for span in spans:
        yield plain(result.text[position : span.start])
        yield mark(span)
        position = span.end
    yield plain(result.text[position:])


def corrected_text(line: Line, correction: Correction) -> str:
    """The line as it should be."""
    return correction.corrected + line.ending


def tagged_text(line: Line, tagging: Tagging) -> str:
    """``[李明/PER]在[上海/LOC]``"""
    return "".join(marked(tagging, lambda entity: f"[{entity.text}/{entity.label}]")) + line.ending


def jsonl(line: Line, result: Correction | Tagging) -> str:
    """One object, on what is one line even to a reader that splits at U+2028."""
    place = {} if line.file in (TEXT, STDIN) else {"file": line.file, "line": line.number}
    text = json.dumps(asdict(result) | place, ensure_ascii=False)
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text) + "\n"


def conll(line: Line, tagging: Tagging) -> str:
    """A character and its tag on each line, then a blank line. White space reads ``U+0020``."""
    shown = (f"U+{ord(c):04X}" if c.isspace() else c for c in tagging.text)
    return "".join(f"{c}\t{tag}\n" for c, tag in zip(shown, to_tags(tagging), strict=True)) + "\n"


def describe_edit(line: Line, edit: Edit, stream: TextIO) -> str:
    """``file:line:column``, the edit, and its context, coloured if ``stream`` is a terminal."""
    before = line.text[max(0, edit.start - _CONTEXT) : edit.start]
    parts = before, edit.original, edit.replacement, line.text[edit.end : edit.end + _CONTEXT]
    before, old, new, after = (_CONTROL.sub(" ", part) for part in parts)
    change = f"[-{old}-]{{+{new}+}}"
    if stream.isatty() and not os.environ.get("NO_COLOR"):
        change = f"\x1b[31;9m{old}\x1b[0m\x1b[32;1m{new}\x1b[0m"
    place = f"{line.file}:{line.number}:{edit.start + 1}"
    return f"{place}: {old} -> {new} ({edit.confidence:.2f})  {before}{change}{after}\n"


def diff(line: Line, correction: Correction) -> str:
    """A line for each edit."""
    return "".join(describe_edit(line, edit, sys.stdout) for edit in correction.edits)
