"""The format ``jsonl``: one object for each line, with the fields of its result."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import Any

from chinese_nlp_plugin.engine.paths import is_file
from chinese_nlp_plugin.engine.processed import Checked, Result, Tagged
from chinese_nlp_plugin.reports.lines import ResultLine, corrected_lines, tagged_lines
from chinese_nlp_plugin.reports.names import valid_unicode
from chinese_nlp_plugin.reports.renderer import Renderer
from chinese_nlp_plugin.results import Correction, Tagging

# JSON leaves these as they are, though some readers end a line at them, and terminals obey them.
_LEFT_BARE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def _fields(value: object) -> dict[str, Any]:
    fields = dict(vars(value))
    extra = fields.pop("extra", {})
    return fields | extra


_ENCODER = json.JSONEncoder(ensure_ascii=False, default=_fields)


class CorrectedJson(Renderer[Correction]):
    def render(self, checked: Checked) -> str:
        return _objects(checked.document.name, corrected_lines(checked))


class TaggedJson(Renderer[Tagging]):
    def render(self, tagged: Tagged) -> str:
        return _objects(tagged.document.name, tagged_lines(tagged))


def _objects(name: str, lines: Iterable[ResultLine[Result]]) -> str:
    name, objects = valid_unicode(name), []
    for number, result, _ in lines:
        place = {"file": name, "line": number} if is_file(name) else {}
        objects.append(json_line(vars(result) | place))
    return "".join(objects)


def json_line(fields: dict[str, Any]) -> str:
    """Return an object as one line of JSON Lines."""
    return _LEFT_BARE.sub(lambda match: f"\\u{ord(match[0]):04x}", _ENCODER.encode(fields)) + "\n"
