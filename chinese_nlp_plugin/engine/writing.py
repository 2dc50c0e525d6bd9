"""Writing a corrected document: over itself, or as a copy."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterable

from chinese_nlp_plugin.documents.opening import choose_format, suffix_of
from chinese_nlp_plugin.documents.table import Format
from chinese_nlp_plugin.engine.processed import Checked, keeping, original_bytes
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import is_among, read_bytes, replacing_file
from chinese_nlp_plugin.results import Edit

_MOST_ROUNDS = 5  # A passage that still has edits after this many is going round in circles.


def check_not_read_only(name: str) -> None:
    """Refuse to replace a file that is read-only, which its folder might allow."""
    if os.path.isfile(name) and not (os.access(name, os.W_OK) and os.stat(name).st_mode & 0o222):
        raise InputError("the file is read-only", name)


def check_report_file(out: str, inputs: Iterable[str]) -> None:
    """Refuse to write a report over one of its inputs."""
    if is_among(out, [os.stat(name) for name in inputs if os.path.exists(name)]):
        raise InputError("the report would replace this input", out)


def check_writable(name: str, format: Format) -> None:
    """Refuse a file that cannot be rewritten."""
    format.check_writable(name)
    if format.copy_only:
        raise InputError(f"a {format.name} file is never changed; --out writes a copy", name)
    if not os.path.isfile(name):
        raise InputError("--write needs a regular file", name)
    check_not_read_only(name)


def check_copy(name: str, format: Format, copy: str) -> None:
    """Refuse a name for a corrected copy whose extension is that of another format."""
    format.check_writable(name)
    promised = choose_format(copy)
    is_alike = promised is format or suffix_of(copy) == suffix_of(name)
    if not is_alike and not (format.is_text and promised.is_plain):
        cause = f"a corrected copy has the format of {name}, so give it the same extension"
        raise InputError(f"{cause}; for a report, give --format", copy)


def corrected_bytes(checked: Checked) -> bytes:
    return checked.document.apply(checked.results, checked.language)


def rounds_of_edits(
    checked: Checked, is_wanted: Callable[[Edit], bool], check: Callable[[bytes], Checked]
) -> tuple[list[Checked], Checked]:
    """Make the wanted edits and ``check`` the result, until a further round would change nothing.

    One edit can bring another to light, and a second run must find nothing left to write. A
    passage whose edits never end, as when two rules undo each other, is left as it was.

    Returns:
        Each round's document with the edits that it makes, of which the last makes none, and
        that last document with all its findings.
    """
    left_alone: set[int] = set()

    def is_kept(index: int, edit: Edit, is_suspect: bool) -> bool:
        return is_suspect or (is_wanted(edit) and index not in left_alone)

    rounds, latest, times = list[Checked](), checked, Counter[int]()
    while True:
        rounds.append(keeping(latest, is_kept))
        edited = [index for index, each in enumerate(rounds[-1].results) if each.edits]
        if not edited:
            return rounds, latest
        times.update(edited)
        if endless := [index for index in edited if times[index] > _MOST_ROUNDS]:
            left_alone.update(endless)
            rounds, latest, times = [], checked, Counter()
        else:
            latest = check(corrected_bytes(rounds[-1]))


def rewrite(checked: Checked, corrected: bytes) -> None:
    """Replace the document's own file. A file that needs no change keeps its date."""
    name, original = checked.document.name, original_bytes(checked.document)
    if corrected == original:
        return
    check_writable(name, checked.format)
    if read_bytes(name) != original:
        raise InputError("not rewritten: it changed while it was being checked", name)
    write_copy(corrected, name)


def write_copy(corrected: bytes, path: str) -> None:
    with replacing_file(path) as stream:
        stream.write(corrected)
