"""The format ``sarif``: one run in SARIF 2.1.0, whose results are written as they come."""

from __future__ import annotations

import json
import os
from typing import Any
from urllib.parse import quote

from chinese_nlp_plugin import __version__
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.engine.diagnostics import Diagnostic, Position, diagnostics_of
from chinese_nlp_plugin.engine.paths import is_file
from chinese_nlp_plugin.engine.processed import Checked
from chinese_nlp_plugin.engine.summary import Summary
from chinese_nlp_plugin.proofreading import registry
from chinese_nlp_plugin.proofreading.contract import Kind
from chinese_nlp_plugin.reports.excerpts import (
    annotation,
)
from chinese_nlp_plugin.reports.names import from_repository, printable
from chinese_nlp_plugin.reports.renderer import Renderer
from chinese_nlp_plugin.results import Correction
from chinese_nlp_plugin.wording import DEFAULT_LANGUAGE, Wording

_Object = dict[str, Any]

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
# In a message, braces would mark a placeholder, and square brackets a link.
_IN_MESSAGE = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]"})
_HOW_TO_IGNORE = Wording(
    "要关闭某条规则，请把它的 id 写入 .chinese-nlp.toml 的 ignore。",
    "To switch a rule off, list its id under ignore in .chinese-nlp.toml.",
)


class Sarif(Renderer[Correction]):
    """An edit is a warning with a fix, and a suspect is a note.

    SARIF's rules are our kinds. The id of our own rule is among a result's properties.
    """

    def __init__(self, coloured: bool = False, language: str = DEFAULT_LANGUAGE) -> None:
        super().__init__(coloured, language)
        self._has_results = False
        self._without_fixes: list[str] = []

    def head(self) -> str:
        rules = [_descriptor(kind, self.language) for kind in registry.kinds().values()]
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
        for diagnostic in diagnostics_of(checked):
            result = _result(diagnostic, diagnostic.level(checked.levels), artifact, has_fixes)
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


def _descriptor(kind: Kind, language: str) -> _Object:
    """Describe a kind. GitHub requires all three texts, and cuts one at 1,024 characters."""
    label = kind.label.in_language(language)
    rules = [rule for rule in registry.rules().values() if rule.kind == kind]
    reasons = [rule.message.in_language(language) for rule in rules]
    about = reasons[0]
    if len(rules) > 1:
        summary = next(check.summary for check in registry.CHECKS if rules[0] in check.rules)
        about = Wording(f"检查{summary.zh}。", f"Finds {summary.en}.").in_language(language)
    lines = [f"{rule.id}: {reason}" for rule, reason in zip(rules, reasons, strict=True)]
    return {
        "id": kind.name,
        "shortDescription": {"text": label},
        "fullDescription": {"text": about},
        "help": {"text": "\n".join([*lines, _HOW_TO_IGNORE.in_language(language)])},
    }


def _dumps(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _uri(name: str) -> str:
    if not is_file(name):
        return quote(name)
    path = from_repository(name)
    return path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))


def _message(text: str) -> _Object:
    return {"text": printable(text).translate(_IN_MESSAGE)}


def _region(start: Position, end: Position) -> _Object:
    return {"startLine": start[0], "startColumn": start[1], "endLine": end[0], "endColumn": end[1]}


def _result(diagnostic: Diagnostic, level: str, artifact: _Object, has_fixes: bool) -> _Object:
    location = {"artifactLocation": artifact}
    if diagnostic.region:
        location["region"] = _region(*diagnostic.region)
    result: _Object = {
        "ruleId": diagnostic.edit.kind,
        "level": level,
        "message": _message(annotation(diagnostic)),
        "locations": [{"physicalLocation": location}],
        "properties": {
            "confidence": diagnostic.edit.confidence,
            "rule": diagnostic.edit.rule,
            "safe": diagnostic.edit.safe,
        },
    }
    if has_fixes and (replacements := _replacements(diagnostic)):
        change = {"artifactLocation": artifact, "replacements": replacements}
        result["fixes"] = [{"artifactChanges": [change]}]
    return result


def _replacements(diagnostic: Diagnostic) -> list[_Object]:
    """Return the changes to a text file that make an edit: several, if markup splits the word."""
    document = diagnostic.document
    if diagnostic.is_suspect or not isinstance(document, TextDocument):
        return []
    return [
        {
            "deletedRegion": _region(document.position(start), document.position(end)),
            "insertedContent": {"text": text},
        }
        for start, end, text in diagnostic.splices(diagnostic.edit.replacement)
    ]
