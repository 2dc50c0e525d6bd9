"""The file of a baseline: JSON with one sorted entry on a line. docs/proofread.md describes it."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Callable, Mapping

from filelock import SoftFileLock, Timeout

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import StrPath, read_lines, replacing_file
from chinese_nlp_plugin.settings.baseline.entries import Accepted

FORMAT_VERSION = 1
_PATIENCE = 30  # Seconds.

Entries = Counter[Accepted]


def read_baseline(path: StrPath) -> dict[str, Entries]:
    """Return the entries of each file. An empty file is a baseline with none."""
    text = "\n".join(line.text for line in read_lines(path))
    if not text.strip():
        return {}
    try:
        stored = json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"this is no baseline: {error.msg}"
        if "\n=======" in text:
            cause = "a merge has left a conflict: keep either side, then run --update-baseline"
        raise InputError(cause, path, error.lineno) from None
    except (RecursionError, ValueError):
        stored = None
    version = stored.get("format_version") if isinstance(stored, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(f"its format {version} is of a later release; upgrade to read it", path)
    if version != FORMAT_VERSION or not isinstance(stored.get("accepted"), dict):
        raise InputError("this is no baseline: it needs format_version and accepted", path)
    return {name: _entries(rows, f"{path}: {name}") for name, rows in stored["accepted"].items()}


def _entries(rows: object, where: str) -> Entries:
    entries = Entries()
    for row in rows if isinstance(rows, list) else [rows]:
        if not isinstance(row, list) or list(map(type, row)) != [str] * len(Accepted._fields):
            raise InputError(f"expected [rule, before, text, after], not {row!r:.60}", where)
        entries[Accepted(*row)] += 1
    return entries


def update_baseline(path: str, change: Callable[[dict[str, Entries]], dict[str, Entries]]) -> None:
    """Replace the entries by what ``change`` makes of them. Other runs wait for their turn."""
    folder, name = os.path.split(path)
    lock = os.path.join(folder, f".{name}.lock")
    try:
        with SoftFileLock(lock, timeout=_PATIENCE):
            stored = read_baseline(path) if os.path.exists(path) else {}
            files = change(dict(stored))
            if not files or files != stored:
                _write_baseline(path, files)
    except Timeout:
        raise InputError(f"another run is updating it; if none is, delete {lock}", path) from None


def _write_baseline(path: StrPath, files: Mapping[str, Entries]) -> None:
    """Write the file. The same entries always give the same bytes."""
    blocks = []
    for name, entries in sorted(files.items()):
        rows = ",\n".join(f"      {_dumps(entry)}" for entry in sorted(entries.elements()))
        blocks.append(f"\n    {_dumps(name)}: [\n{rows}\n    ]")
    text = (
        f'{{\n  "format_version": {FORMAT_VERSION},\n  "accepted": {{{",".join(blocks)}\n  }}\n}}\n'
    )
    with replacing_file(path) as stream:
        stream.write(text.encode("utf-8", "backslashreplace"))  # A name may not be Unicode.


def _dumps(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
