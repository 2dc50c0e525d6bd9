"""A diagnostic's text and its sentence, fit to be shown on one line."""

from __future__ import annotations

from chinese_nlp_plugin.documents.passages import LINE_BREAK
from chinese_nlp_plugin.engine.diagnostics import Diagnostic
from chinese_nlp_plugin.engine.processed import proposes
from chinese_nlp_plugin.proofreading.explanations import labelled
from chinese_nlp_plugin.reports.names import UNPRINTABLE
from chinese_nlp_plugin.text.reading import PLACEHOLDER
from chinese_nlp_plugin.text.splitting import sentence_around
from chinese_nlp_plugin.wording import Wording

OR = Wording(" 或 ", " or ")


def _unwrapped(text: str) -> str:
    """Join wrapped lines. A break that the writer meant leaves a space."""
    return text.replace(LINE_BREAK, " ").replace("\n", "")


def on_one_line(text: str) -> str:
    """Return some of a passage without its wraps and its unprintable characters."""
    return UNPRINTABLE.sub(" ", _unwrapped(text)).replace(PLACEHOLDER, "…")


def quoted_if_blank(text: str) -> str:
    """Return one side of an edit without its wraps, and in quotes if there is nothing to see."""
    text = text.replace("\n", "")
    return text if text.strip() else f'"{text}"'


def rest_of_sentence(diagnostic: Diagnostic, reach: int) -> tuple[str, str]:
    """Return at most ``reach`` characters of its sentence before the edit, and after it."""
    text, edit = diagnostic.passage.text, diagnostic.edit
    before = _unwrapped(text[max(0, edit.start - reach) : edit.start])
    through = before + _unwrapped(edit.original)
    nearby = through + _unwrapped(text[edit.end : edit.end + reach])
    first = min(len(before), len(nearby) - 1)
    start, end = sentence_around(nearby, first, max(first, len(through) - 1), len(nearby))
    return on_one_line(before[start:].lstrip()), on_one_line(nearby[len(through) : end].rstrip())


def annotation(diagnostic: Diagnostic) -> str:
    """Return ``门 -> 们 (98%)`` and the explanation, for a reader who sees the text beside it."""
    edit, language = diagnostic.edit, diagnostic.language
    change = quoted_if_blank(edit.original)
    if proposes(edit):
        choices = map(quoted_if_blank, (edit.replacement, *edit.alternatives))
        change += " -> " + OR.in_language(language).join(choices)
    message = f"{change} ({edit.confidence:.0%}) {diagnostic.explanation}"
    return labelled(diagnostic.place, message, language) if diagnostic.place else message
