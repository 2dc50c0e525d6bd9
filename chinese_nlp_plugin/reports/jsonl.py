"""The format ``jsonl``: one object for each line, with the fields of its result."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable

from chinese_nlp_plugin.reports.lines import Row
from chinese_nlp_plugin.reports.names import is_file, valid_unicode
from chinese_nlp_plugin.reports.results import Answered, Report, Result

_ENCODER = json.JSONEncoder(ensure_ascii=False, default=vars)
_LEFT_BARE = re.compile("[\x7f-\x9f\u2028\u2029]")  # By JSON, though some readers end a line there.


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
