"""A finding in words, for whoever reads a report or a comment."""

from __future__ import annotations

from chinese_nlp_plugin.results import Edit
from chinese_nlp_plugin.wording import Wording


def label_of(edit: Edit, language: str, is_suspect: bool = False) -> str:
    """Return the name of an edit's kind: ``Wrong character``, or ``Wrong character, perhaps``."""
    from chinese_nlp_plugin.proofreading import registry  # `tag` has no use for the checks.

    label = registry.kinds()[edit.kind].label
    if is_suspect:
        label = Wording(f"{label.zh}（存疑）", f"{label.en}, perhaps")
    return label.in_language(language)


def labelled(label: str, text: str, language: str) -> str:
    """Return ``label: text``, with the colon of the language."""
    return Wording(f"{label}：{text}", f"{label}: {text}").in_language(language) if text else label


def explanation(edit: Edit, language: str, is_suspect: bool = False) -> str:
    """Return the label, the reason, and the id by which to ignore the rule."""
    reason = labelled(label_of(edit, language, is_suspect), edit.message, language)
    return f"{reason} ({edit.rule})" if edit.rule else reason
