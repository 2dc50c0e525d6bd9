"""Comments in Word's margin."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from chinese_nlp_plugin.documents.package import Package
from chinese_nlp_plugin.documents.remarks import AUTHOR, Remark
from chinese_nlp_plugin.documents.word.elements import (
    ID,
    Annotator,
    Element,
    W,
    element,
    text_element,
)
from chinese_nlp_plugin.errors import InputError

MAX_COMMENTS = 32_767  # Word opens no file that has more.
_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"


def _last_line(comment: Element) -> str:
    return "".join(node.text or "" for node in comment.iterfind(f"{W}p[last()]//{W}t"))


class Comments:
    """The comments of the document in ``main_part``. Their part is made when one is first added."""

    def __init__(self, package: Package, main_part: str, annotator: Annotator) -> None:
        self._package = package
        self._main_part = main_part
        self._annotator = annotator
        self._part = next(iter(package.related(main_part, "comments")), None)
        existing = package.xml(self._part).findall(W + "comment") if self._part else []
        self._count = len(existing)
        ours = (old for old in existing if old.get(W + "author") == AUTHOR)
        self._quotations = {old.get(ID): _last_line(old) for old in ours}
        self._ours = Counter(self._quotations.values())

    def add(self, remark: Remark, nearby: Iterable[Element]) -> str | None:
        """Add a comment and return its id, or None if an earlier check has left it there.

        An old comment is known by its quotation or, if the text around it has been edited since,
        by its words and by its starting mark, which is among the ``nearby`` elements.
        """
        ids = (mark.get(ID) for mark in nearby if mark.tag == W + "commentRangeStart")
        words = f"【{remark.finding.original}】"
        tied = [line for line in map(self._quotations.get, ids) if line and words in line]
        for quotation in (*tied, *remark.quotations) if remark.quotations else ():
            if self._ours[quotation] > 0:
                self._ours[quotation] -= 1
                return None
        self._count += 1
        if self._count > MAX_COMMENTS:
            cause = f"it would have more than the {MAX_COMMENTS:,} comments that Word allows"
            raise InputError(f"{cause}; check it in parts", self._package.name, code="too-large")
        comment = self._annotator.signed("comment")
        for line in remark.lines:
            paragraph, run = element("p"), element("r")
            run.append(text_element(line))
            paragraph.append(run)
            comment.append(paragraph)
        if self._part is None:
            root = element("comments")
            self._part = self._package.add_part(self._main_part, "comments", _MEDIA_TYPE, root)
        self._package.xml(self._part).append(comment)
        self._package.changed |= {self._part, self._main_part}
        return comment.get(ID)
