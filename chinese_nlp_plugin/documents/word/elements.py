"""Word's XML elements: their names, and how new ones are made."""

from __future__ import annotations

from collections.abc import Iterable
from copy import deepcopy
from datetime import datetime
from itertools import count

from lxml import etree

from chinese_nlp_plugin.documents.package import Element
from chinese_nlp_plugin.documents.remarks import AUTHOR

NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
W = f"{{{NAMESPACE}}}"
ID = W + "id"
_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_HIGH_ID = 1 << 30  # Ids have 31 bits, so we cannot always count on from the highest.


def element(name: str, **attributes: str) -> Element:
    """Make a ``w:name``, whose attributes are in Word's namespace too."""
    qualified = {W + key: value for key, value in attributes.items()}
    return etree.Element(W + name, qualified, nsmap={"w": NAMESPACE})


def text_element(text: str) -> Element:
    """Make a ``w:t``, whose spaces Word will keep."""
    new = element("t")
    new.text = text
    new.set(_XML_SPACE, "preserve")
    return new


def ids_in(root: Element) -> set[int]:
    """Return the ids of a part's changes, comments, bookmarks and notes."""
    values = (descendant.get(ID, "") for descendant in root.iter(W + "*"))
    return {int(value) for value in values if value.isdecimal() and len(value) <= 10}


class Annotator:
    """Makes elements that bear our name and the time, and ids that are not ``taken``."""

    def __init__(self, taken: Iterable[int]) -> None:
        used = set(taken)
        first = 1 + max((number for number in used if number < _HIGH_ID), default=0)
        self._ids = (str(number) for number in count(first) if number not in used)
        # Word writes local time with a Z after it, and shows what it reads as it stands.
        self._date = datetime.now().strftime("%Y-%m-%dT%H:%M:%SZ")

    def signed(self, name: str) -> Element:
        """Make a ``w:ins``, ``w:del`` or ``w:comment`` with our name as its author."""
        return element(name, id=next(self._ids), author=AUTHOR, date=self._date)

    def clone(self, change: Element) -> Element:
        """Clone a revision element without its content, in order to split it."""
        return etree.Element(change.tag, {**change.attrib, ID: next(self._ids)}, change.nsmap)

    def run_like(self, run: Element, *content: Element) -> Element:
        """Make a run with the formatting of ``run``, and any tracked change to that formatting."""
        new = etree.Element(run.tag, run.attrib, nsmap={"w": NAMESPACE})
        formatting = next(iter(run), None)
        if formatting is not None and formatting.tag == W + "rPr":
            new.append(deepcopy(formatting))
            for change in new.iterfind(f".//*[@{ID}]"):
                change.set(ID, next(self._ids))
        new.extend(content)
        return new
