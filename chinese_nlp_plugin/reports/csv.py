"""The format ``csv``: an errata sheet (勘误表), whose cells a spreadsheet opens as text."""

from __future__ import annotations

from chinese_nlp_plugin.engine.diagnostics import Diagnostic, diagnostics_of
from chinese_nlp_plugin.engine.processed import Checked, proposes
from chinese_nlp_plugin.proofreading.words import in_its_word
from chinese_nlp_plugin.reports.excerpts import (
    OR,
    on_one_line,
    rest_of_sentence,
)
from chinese_nlp_plugin.reports.names import printable
from chinese_nlp_plugin.reports.renderer import Renderer
from chinese_nlp_plugin.reports.spreadsheets import csv_rows
from chinese_nlp_plugin.results import Correction
from chinese_nlp_plugin.wording import Wording

_HEADER = (
    Wording("位置", "place"),
    Wording("原句", "sentence"),
    Wording("错误", "error"),
    Wording("改正", "correction"),
    Wording("理由", "reason"),
)
_DELETE = Wording("（删去）", "(delete)")
_LONGEST_SIDE = 200  # Of a sentence.


class Errata(Renderer[Correction]):
    """Writes a row for each finding. Excel needs the byte-order mark to read it as UTF-8."""

    def head(self) -> str:
        return "\ufeff" + csv_rows([[title.in_language(self.language) for title in _HEADER]])

    def render(self, checked: Checked) -> str:
        corrections = {id(passage): correction for passage, correction in checked.pairs()}
        return csv_rows(
            _row(each, corrections[id(each.passage)]) for each in diagnostics_of(checked)
        )


def _row(diagnostic: Diagnostic, correction: Correction) -> list[str]:
    language, word = diagnostic.language, in_its_word(correction, diagnostic.edit)
    before, after = rest_of_sentence(diagnostic, _LONGEST_SIDE)
    choices = [word.replacement, *word.alternatives] if proposes(word) else []
    if not word.original:  # The character before a gap shows where it is.
        choices = [before[-1:] + choice for choice in choices]
    shown = (on_one_line(choice) or _DELETE.in_language(language) for choice in choices)
    return [
        _place(diagnostic),
        before + on_one_line(diagnostic.edit.original) + after,
        on_one_line(word.original) or before[-1:],
        OR.in_language(language).join(shown),
        printable(diagnostic.explanation),
    ]


def _place(diagnostic: Diagnostic) -> str:
    name, (line, column) = printable(diagnostic.document.name), diagnostic.position
    where = f"{name}:{line}:{column}" if diagnostic.region else name
    return f"{where} {diagnostic.place}".rstrip()
