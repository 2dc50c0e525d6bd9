"""Which word to protect when a writer refuses an edit, and where to keep it."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from chinese_nlp_plugin.project.config import CONFIG_NAME, Config
from chinese_nlp_plugin.project.ignoring import repository_of
from chinese_nlp_plugin.text.annotations import Edit
from chinese_nlp_plugin.text.characters import is_han
from chinese_nlp_plugin.text.scripts import as_simplified
from chinese_nlp_plugin.text.word_lists import Matcher

_REACH = 8  # Characters on each side of an edit that are cut into words.


def word_to_protect(text: str, edit: Edit) -> str:
    """The word around an edit, as ``text`` has it.

    The writer's word is unknown to a dictionary, so its bounds are those of the corrected word.
    One character alone would be protected everywhere, so it is given its neighbours.
    """
    import jieba

    before = text[max(0, edit.start - _REACH) : edit.start].replace("\n", "")
    after = text[edit.end : edit.end + _REACH].replace("\n", "")
    corrected = as_simplified(before + edit.replacement + after)
    cuts = [0, *(end for _, _, end in jieba.tokenize(corrected))]
    changed_end = len(before) + len(edit.replacement)
    head = before[max(cut for cut in cuts if cut <= len(before)) :]
    tail = after[: min(cut for cut in cuts if cut >= changed_end) - changed_end]

    # A missing character is held back only by a word that runs across its place.
    if len(head + edit.original + tail) < 2 or not edit.original:
        head, tail = head or before[-1:], tail or after[:1]
        if edit.original and (is_han(head) or is_han(tail)):  # Punctuation is no part of a word.
            head, tail = (side if is_han(side) else "" for side in (head, tail))
    return head + edit.original.replace("\n", "") + tail


def is_within(text: str, edit: Edit, words: Iterable[str]) -> bool:
    """Whether protecting these words would have held back an edit of ``text``."""
    start, end = (at - text.count("\n", 0, at) for at in (edit.start, edit.end))
    spans = Matcher(words).find(text.replace("\n", ""))
    return any(word_start < end and start < word_end for word_start, word_end in spans)


def config_to_extend(name: str, config: Config) -> Path:
    """The config file that holds for the file ``name`` or, if there is none, the place for one.

    That is the top of its git repository, or else the working folder if the file is within it.
    """
    if config.path:
        return config.path
    folder = Path(os.path.abspath(name)).parent
    outermost = Path.cwd() if folder.is_relative_to(Path.cwd()) else folder
    return (repository_of(folder) or outermost) / CONFIG_NAME
