"""The format ``sarif``: one run in SARIF 2.1.0, whose results are written as they come."""

from __future__ import annotations

import json
import os
from typing import Any
from urllib.parse import quote

from chinese_nlp_plugin import __version__
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.project.paths import is_file
from chinese_nlp_plugin.project.processed import Checked
from chinese_nlp_plugin.project.summary import Summary
from chinese_nlp_plugin.proofreading import registry
from chinese_nlp_plugin.reports.findings import PlacedEdit, Position, findings_of
from chinese_nlp_plugin.reports.names import from_working_folder, printable
from chinese_nlp_plugin.reports.renderer import Renderer
from chinese_nlp_plugin.results import Correction

_Object = dict[str, Any]

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
# In a message, braces would mark a placeholder, and square brackets a link.
_IN_MESSAGE = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]"})


class Sarif(Renderer[Correction]):
    """An edit is a warning with a fix, and a suspect is a note.

    SARIF's rules are our kinds. The id of our own rule is among a result's properties.
    """

    def __init__(self, coloured: bool = False) -> None:
        super().__init__(coloured)
        self._has_results = False
        self._without_fixes: list[str] = []

    def head(self) -> str:
        kinds = registry.kinds().values()
        rules = [{"id": kind.name, "shortDescription": {"text": kind.label.en}} for kind in kinds]
        run = {
            "tool": {"driver": {"name": "chinese-nlp", "version": __version__, "rules": rules}},
            "columnKind": "unicodeCodePoints",
            "newlineSequences": ["\r\n", "\n", "\r"],
            "results": [],
        }
        log = {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}
        return _dumps(log).removesuffix("]}]}")

    def render(self, checked: Checked) -> str:
        name = checked.document.name
        artifact, has_fixes = {"uri": _uri(name)}, checked.format.is_writable
        if not has_fixes:
            self._without_fixes.append(f"{name}: no fixes: {checked.format.why_not_written(name)}")
        parts = []
        for finding in findings_of(checked):
            result = _result(finding, artifact, has_fixes)
            parts += [",\n" if self._has_results else "\n", _dumps(result)]
            self._has_results = True
        return "".join(parts)

    def tail(self, summary: Summary) -> str:
        notes = [{"level": "error", "message": _message(text)} for text in summary.failures]
        for text in (*summary.passed_over, *self._without_fixes):
            notes.append({"level": "note", "message": _message(text)})
        invocation = {
            "executionSuccessful": not summary.failures,
            "toolExecutionNotifications": notes,
        }
        return f'\n], "invocations": {_dumps([invocation])}' + "}]}\n"


def _dumps(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _uri(name: str) -> str:
    if not is_file(name):
        return quote(name)
    path = from_working_folder(name)
    return path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))


def _message(text: str) -> _Object:
    return {"text": printable(text).translate(_IN_MESSAGE)}


def _region(start: Position, end: Position) -> _Object:
    return {"startLine": start[0], "startColumn": start[1], "endLine": end[0], "endColumn": end[1]}


def _result(finding: PlacedEdit, artifact: _Object, has_fixes: bool) -> _Object:
    location = {"artifactLocation": artifact}
    if finding.span:
        location["region"] = _region(*finding.span)
    result: _Object = {
        "ruleId": finding.edit.kind,
        "level": "note" if finding.is_suspect else "warning",
        "message": _message(finding.message),
        "locations": [{"physicalLocation": location}],
        "properties": {"confidence": finding.edit.confidence, "rule": finding.edit.rule},
    }
    if has_fixes and (replacements := _replacements(finding)):
        change = {"artifactLocation": artifact, "replacements": replacements}
        result["fixes"] = [{"artifactChanges": [change]}]
    return result


def _replacements(finding: PlacedEdit) -> list[_Object]:
    """The changes to a text file that make an edit: several, if markup splits the word."""
    document = finding.document
    if finding.is_suspect or not isinstance(document, TextDocument):
        return []
    return [
        {
            "deletedRegion": _region(document.position(start), document.position(end)),
            "insertedContent": {"text": text},
        }
        for start, end, text in document.splices(finding.passage, finding.edit) or ()
    ]
