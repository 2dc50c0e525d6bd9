"""The format ``diff``: a line for each finding, which starts with ``file:line:column``."""

from __future__ import annotations

from chinese_nlp_plugin.engine.diagnostics import Diagnostic, diagnostics_of
from chinese_nlp_plugin.engine.processed import Checked, proposes
from chinese_nlp_plugin.reports.excerpts import (
    on_one_line,
    quoted_if_blank,
    rest_of_sentence,
)
from chinese_nlp_plugin.reports.names import printable
from chinese_nlp_plugin.reports.renderer import Renderer
from chinese_nlp_plugin.results import Correction

_LONGEST_SIDE = 48  # Of a sentence. More is cut off.


class Diff(Renderer[Correction]):
    """Writes the place, the change, the confidence, the sentence, the reason and the kind.

    Only on a terminal do the reason and the kind get a second line, since programs expect one.
    """

    def render(self, checked: Checked) -> str:
        return "".join(map(self.describe, diagnostics_of(checked)))

    def describe(self, diagnostic: Diagnostic) -> str:
        """Return the line for one finding."""
        edit, (line, column) = diagnostic.edit, diagnostic.position
        before, after = rest_of_sentence(diagnostic, _LONGEST_SIDE)
        old, new = on_one_line(edit.original), on_one_line(edit.replacement)
        change, marked = quoted_if_blank(old), self._queried(old)
        if proposes(edit):
            change, marked = f"{change} -> {quoted_if_blank(new)}", self._replaced(old, new)
        kind = f"{edit.kind}, suspect" if diagnostic.is_suspect else edit.kind
        place = f"{printable(diagnostic.document.name)}:{line}:{column}"
        if division := diagnostic.document.division(diagnostic.passage, edit.start):
            change = f"[{division.wording.in_language(diagnostic.language)}] {change}"
        why = f"{printable(diagnostic.explanation)}  [{kind}]"
        why = f"\n    \x1b[2m{why}\x1b[0m" if self.coloured else f"  {why}"
        return f"{place}: {change} ({edit.confidence:.2f})  {before}{marked}{after}{why}\n"

    def _queried(self, text: str) -> str:
        return f"\x1b[33;4m{text}\x1b[0m" if self.coloured else f"[?{text}?]"

    def _replaced(self, old: str, new: str) -> str:
        if self.coloured:
            return f"\x1b[31;9m{old}\x1b[0m\x1b[32;1m{new}\x1b[0m"
        return (f"[-{old}-]" if old else "") + (f"{{+{new}+}}" if new else "")
