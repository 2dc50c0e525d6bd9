"""Suspects as comments in Word's margin."""

from __future__ import annotations

import re
from collections import Counter

from chinese_nlp_plugin.documents.word.elements import (
    AUTHOR,
    ID,
    Annotator,
    Element,
    W,
    element,
    text_element,
)
from chinese_nlp_plugin.documents.word.package import Package
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.results import Edit

MAX_COMMENTS = 32_767  # Word opens no file that has more.
_CONTEXT = 8
_UNSHOWABLE = re.compile("[\x00-\x1f\ud800-\udfff\ufffc\ufffe\uffff]+")


def wording(text: str, suspect: Edit, where: str | None) -> list[str]:
    """The lines of a comment. ``where`` names the suspect's place, if that is not the body."""
    choices = " or ".join(f"“{choice}”" for choice in (suspect.replacement, *suspect.alternatives))
    if suspect.replacement == suspect.original:
        question = f"Is “{suspect.original}” right?"
    elif not suspect.original:
        question = f"Insert {choices}?"
    elif not suspect.replacement:
        question = f"Delete “{suspect.original}”?"
    else:
        question = f"Replace “{suspect.original}” with {choices}?"
    before = text[max(0, suspect.start - _CONTEXT) : suspect.start]
    quotation = f"{before}【{suspect.original}】{text[suspect.end : suspect.end + _CONTEXT]}"
    lines = [f"{question} ({suspect.kind})", f"In {where}: {quotation}" if where else quotation]
    return [_UNSHOWABLE.sub(" ", line) for line in lines]


def _text_of(comment: Element) -> str:
    return "".join(node.text or "" for node in comment.iter(W + "t"))


class Comments:
    """The comments of the document in ``main_part``. Their part is made when one is first added."""

    def __init__(self, package: Package, main_part: str, annotator: Annotator) -> None:
        self._package = package
        self._main_part = main_part
        self._annotator = annotator
        self._part = next(iter(package.related(main_part, "comments")), None)
        existing = package.xml(self._part).findall(W + "comment") if self._part else []
        self._count = len(existing)
        self._ours = Counter(_text_of(old) for old in existing if old.get(W + "author") == AUTHOR)

    def add(self, lines: list[str]) -> str | None:
        """Add a comment and return its id, or None if an earlier check has left it there."""
        if self._ours["".join(lines)] > 0:
            self._ours["".join(lines)] -= 1
            return None
        self._count += 1
        if self._count > MAX_COMMENTS:
            cause = f"it would have more than the {MAX_COMMENTS:,} comments that Word allows"
            raise InputError(f"{self._package.name}: {cause}; check it in parts")
        comment = self._annotator.signed("comment")
        for line in lines:
            paragraph, run = element("p"), element("r")
            run.append(text_element(line))
            paragraph.append(run)
            comment.append(paragraph)
        if self._part is None:
            self._part = self._package.add_part(self._main_part, "comments", element("comments"))
        self._package.xml(self._part).append(comment)
        self._package.changed |= {self._part, self._main_part}
        return comment.get(ID)
