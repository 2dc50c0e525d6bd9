"""The format ``text``: the whole file, corrected or with its entities in brackets."""

from __future__ import annotations

from abc import abstractmethod

from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.engine.processed import Checked, Processed, Result, Tagged
from chinese_nlp_plugin.reports.lines import corrected_lines, spelling_out, tagged_lines
from chinese_nlp_plugin.reports.nesting import marked
from chinese_nlp_plugin.reports.renderer import Renderer
from chinese_nlp_plugin.results import Correction, Tagging


class _Text(Renderer[Result]):
    """Writes the text of each file, and sees that the next file starts on a new line."""

    _is_unfinished = False

    @abstractmethod
    def _text(self, processed: Processed[Result]) -> str: ...

    def render(self, processed: Processed[Result]) -> str:
        text = self._text(processed)
        if not text:
            return ""
        separator = "\n" if self._is_unfinished else ""
        self._is_unfinished = not text.endswith(("\n", "\r"))
        return separator + text


class CorrectedText(_Text[Correction]):
    """Writes the corrected text."""

    def _text(self, checked: Checked) -> str:
        if isinstance(checked.document, TextDocument):
            return checked.document.corrected_source(checked.results)
        return "".join(each.corrected + ending for _, each, ending in corrected_lines(checked))


class TaggedText(_Text[Tagging]):
    """Writes entities in brackets, as in ``[李明/PER]在[[北京/LOC]大学/ORG]``."""

    def _text(self, tagged: Tagged) -> str:
        lines = (_bracketed(each) + ending for _, each, ending in tagged_lines(tagged))
        return spelling_out(tagged.document)("".join(lines))


def _bracketed(tagging: Tagging) -> str:
    if not tagging.entities:
        return tagging.text
    return marked(tagging, lambda entity: "[", lambda entity: f"/{entity.label}]")
