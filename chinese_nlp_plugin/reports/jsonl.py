"""The format ``jsonl``: one object for each line, with the fields of its result."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable

from chinese_nlp_plugin.reports.lines import Row
from chinese_nlp_plugin.reports.names import is_file, valid_unicode
from chinese_nlp_plugin.reports.results import Answered, Report, Result

_ENCODER = json.JSONEncoder(ensure_ascii=False, default=vars)
# JSON leaves these as they are, though some readers end a line at them, and terminals obey them.
_LEFT_BARE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class JsonLines(Report[Result]):
    """``lines`` is ``corrected_lines`` or ``tagged_lines``."""

    def __init__(self, lines: Callable[[Answered[Result]], Iterable[Row[Result]]]) -> None:
        self._lines: Callable[[Answered[Result]], Iterable[Row[Result]]] = lines

    def render(self, answered: Answered[Result]) -> str:
        name = valid_unicode(answered.document.name)
        objects = []
        for number, result, _ in self._lines(answered):
            place = {"file": name, "line": number} if is_file(name) else {}
            objects.append(_ENCODER.encode(vars(result) | place) + "\n")
        return _LEFT_BARE.sub(lambda match: f"\\u{ord(match[0]):04x}", "".join(objects))
