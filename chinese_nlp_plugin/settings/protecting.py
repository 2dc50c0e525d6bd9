"""Which word to protect when a writer refuses an edit, and where to keep it."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from chinese_nlp_plugin.proofreading.words import word_around
from chinese_nlp_plugin.results import Edit
from chinese_nlp_plugin.settings.config import CONFIG_NAME, Config
from chinese_nlp_plugin.settings.ignoring import repository_of
from chinese_nlp_plugin.text.matching import Matcher


def _without_wraps(text: str, edit: Edit) -> tuple[str, Edit]:
    """Return the text on one line, and the edit as it stands there."""
    start, end = (at - text.count("\n", 0, at) for at in (edit.start, edit.end))
    original, replacement = edit.original.replace("\n", ""), edit.replacement.replace("\n", "")
    return text.replace("\n", ""), Edit(start, end, original, replacement, edit.confidence)


def word_to_protect(text: str, edit: Edit) -> str | None:
    """Return the word around an edit, as ``text`` spells it, or None if it mends no word."""
    text, edit = _without_wraps(text, edit)
    span = word_around(text, edit)
    return text[span[0] : span[1]] if span else None


def is_within(text: str, edit: Edit, words: Iterable[str]) -> bool:
    """Return whether protecting these words would have held back an edit of ``text``."""
    text, edit = _without_wraps(text, edit)
    return any(start < edit.end and edit.start < end for start, end in Matcher(words).find(text))


def config_to_extend(name: str, config: Config) -> Path:
    """Return the config that holds for the file ``name``, or else the place for a new one.

    That is the top of its git repository, or else the working folder if the file is within it.
    """
    if config.path:
        return config.path
    folder = Path(os.path.abspath(name)).parent
    outermost = Path.cwd() if folder.is_relative_to(Path.cwd()) else folder
    return (repository_of(folder) or outermost) / CONFIG_NAME
