"""Writing a corrected document: over itself, or as a copy."""

from __future__ import annotations

import os

from chinese_nlp_plugin.documents.opening import choose_format, suffix_of
from chinese_nlp_plugin.documents.table import Format
from chinese_nlp_plugin.engine.processed import Checked, original_bytes
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import read_bytes, replacing_file


def check_writable(name: str) -> None:
    """Refuse a path that cannot be rewritten."""
    if not os.path.isfile(name):
        raise InputError("--write needs a regular file", name)
    if not os.access(name, os.W_OK):
        raise InputError("the file is read-only", name)


def check_copy(name: str, format: Format, copy: str) -> None:
    """Refuse a name for a corrected copy that promises another format than the file's."""
    format.check_writable(name)
    promised = choose_format(copy)
    is_alike = promised is format or suffix_of(copy) == suffix_of(name)
    if not is_alike and not (format.is_text and promised.is_plain):
        raise InputError(
            f"{copy}: a corrected copy has the format of {name}, so give it the same extension; "
            "for a report, give --format"
        )


def rewrite(checked: Checked) -> None:
    """Make the edits in the document's own file. A file that needs none keeps its date."""
    name = checked.document.name
    checked.format.check_writable(name)
    if not any(each.edits or each.suspects for each in checked.results):
        return
    original = original_bytes(checked.document)
    corrected = checked.document.apply(checked.results, checked.language)
    if corrected == original:
        return
    check_writable(name)
    if read_bytes(name) != original:
        raise InputError("not rewritten: it changed while it was being checked", name)
    with replacing_file(name) as stream:
        stream.write(corrected)


def write_copy(checked: Checked, copy: str) -> None:
    """Write the corrected document to another file."""
    corrected = checked.document.apply(checked.results, checked.language)
    with replacing_file(copy) as stream:
        stream.write(corrected)
