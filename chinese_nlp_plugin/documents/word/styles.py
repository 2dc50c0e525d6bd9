"""Telling from its formatting that a run is hidden, struck, code, or in another language."""

from __future__ import annotations

import re
from collections.abc import Iterator

from chinese_nlp_plugin.documents.languages import is_japanese_or_korean, is_other_language
from chinese_nlp_plugin.documents.unread import Unread
from chinese_nlp_plugin.documents.word.elements import Element, W

_VALUE = W + "val"
_OFF = ("0", "false", "off")
_UNREAD_PROPERTIES = {
    **dict.fromkeys((W + "vanish", W + "strike", W + "dstrike"), Unread.HIDDEN),
    W + "noProof": Unread.NO_PROOFING,
}
_TOGGLES = (W + "vanish", W + "strike")  # Set by both a run's and a paragraph's style, they cancel.
# The names and ids that Word, pandoc and LibreOffice give to styles for code, and those of writers.
_CODE_STYLE = re.compile(
    r"(?!.*(?i:caption|title|heading|code ?of|(?:area|civil|dress|penal|postal|zip) ?code"
    r"|标题|標題|题注|说明))"
    r".*(?:Code|(?i:\bcode|verbatim|preformatted|source ?text|macro ?text"
    r"|html ?(?:keyboard|sample|typewriter|variable))|[a-z]Tok$|代[码碼]|源[码碼]|程式碼)"
)
_MAX_INHERITANCE = 20  # A damaged file may base a style on itself.


def _value(parent: Element | None, path: str) -> str | None:
    found = None if parent is None else parent.find(path)
    return None if found is None else found.get(_VALUE, "")


def _language(formatting: list[Element]) -> str | None:
    """Return the first language that is set, preferring the East Asian setting."""
    marks = [mark for properties in formatting for mark in properties.iterchildren(W + "lang")]
    tags = (mark.get(attribute) for attribute in (W + "eastAsia", _VALUE) for mark in marks)
    return next(filter(None, tags), None)


def _switches(formatting: list[Element]) -> dict[str, bool]:
    """Return whether each property that hides text is on, where it is first set."""
    switches: dict[str, bool] = {}
    for properties in formatting:
        for switch in properties.iterchildren(*_UNREAD_PROPERTIES):
            switches.setdefault(switch.tag, switch.get(_VALUE, "1") not in _OFF)
    return switches


class Styles:
    """A file's styles. ``root`` is that of their part, if there is one.

    A file's defaults describe the computer that made it rather than its text. So they hide
    nothing, and their language counts only if the ``body`` is in kana or hangul too.
    """

    def __init__(self, root: Element | None, body: Element) -> None:
        self._styles: dict[str, Element] = {}
        self._chains: dict[str | None, tuple[bool, list[Element]]] = {}
        defaults = []
        if root is not None:
            for style in root.iterchildren(W + "style"):
                if style.get(W + "default", "0") in _OFF:
                    self._styles[style.get(W + "styleId")] = style
                else:
                    defaults += style.findall(W + "rPr")
            defaults += root.findall(f"{W}docDefaults/{W}rPrDefault/{W}rPr")
        self._is_foreign = is_other_language(_language(defaults) or "") and is_japanese_or_korean(
            "".join(body.itertext(W + "t"))
        )

    def why_unread(self, run: Element, paragraph: Element) -> Unread | None:
        """Return the reason why a run of a paragraph is left alone, if it is."""
        direct = run.findall(W + "rPr")
        is_code_run, of_run = self._chain(_value(run, f"{W}rPr/{W}rStyle"))
        is_code_paragraph, of_paragraph = self._chain(_value(paragraph, f"{W}pPr/{W}pStyle"))
        if is_code_run or is_code_paragraph:
            return Unread.SYNTAX
        by_run, by_paragraph = _switches(of_run), _switches(of_paragraph)
        toggled = {tag: by_run.get(tag, False) != by_paragraph.get(tag, False) for tag in _TOGGLES}
        for tag, is_on in (by_paragraph | by_run | toggled | _switches(direct)).items():
            if is_on:
                return _UNREAD_PROPERTIES[tag]
        language = _language(direct + of_run + of_paragraph) or "en"
        says_nothing = language.lower().startswith("en")
        is_foreign = self._is_foreign if says_nothing else is_other_language(language)
        return Unread.OTHER_LANGUAGE if is_foreign else None

    def _chain(self, style_id: str | None) -> tuple[bool, list[Element]]:
        """Return whether a style is for code, and the formatting that it sets and then inherits."""
        if style_id not in self._chains:
            styles = list(self._with_bases(style_id))
            names = [style_id, *(_value(style, W + "name") for style in styles)]
            is_code = any(_CODE_STYLE.match(name[:255]) for name in names if name)
            formatting = [properties for s in styles for properties in s.iterchildren(W + "rPr")]
            self._chains[style_id] = is_code, formatting
        return self._chains[style_id]

    def _with_bases(self, style_id: str | None) -> Iterator[Element]:
        for _ in range(_MAX_INHERITANCE):
            if style_id is None or style_id not in self._styles:
                return
            yield self._styles[style_id]
            style_id = _value(self._styles[style_id], W + "basedOn")
