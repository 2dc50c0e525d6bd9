"""Which runs their formatting puts out of reach: hidden, struck, code, or in another language."""

from __future__ import annotations

import re
from collections.abc import Iterator

from chinese_nlp_plugin.documents.languages import is_other_language
from chinese_nlp_plugin.documents.word.elements import Element, W
from chinese_nlp_plugin.text.characters import HAN_RUN

_VALUE = W + "val"
_OFF = ("0", "false", "off")
_UNREAD_PROPERTIES = [W + name for name in ("vanish", "strike", "dstrike", "noProof")]
# The names and ids that Word, pandoc and LibreOffice give to styles for code, and those of writers.
_CODE_STYLE = re.compile(
    r"(?!.*(?i:caption|title|heading|标题|標題|题注|说明))"
    r".*(?:Code|(?i:\bcode|verbatim|preformatted|source ?text|macro ?text"
    r"|html ?(?:keyboard|sample|typewriter|variable))|[a-z]Tok$|代[码碼]|源[码碼]|程式碼)"
)
_KANA_OR_HANGUL = re.compile("[ぁ-ゖァ-ヺ가-힣]")
_MAX_INHERITANCE = 20  # A damaged file may base a style on itself.


def _value(parent: Element | None, path: str) -> str | None:
    found = None if parent is None else parent.find(path)
    return None if found is None else found.get(_VALUE, "")


def _language(formatting: list[Element]) -> str | None:
    """The first language that is set. Han characters follow the East Asian one, if there is any."""
    marks = [mark for properties in formatting for mark in properties.iterchildren(W + "lang")]
    tags = (mark.get(attribute) for attribute in (W + "eastAsia", _VALUE) for mark in marks)
    return next(filter(None, tags), None)


class Styles:
    """A file's styles. ``root`` is that of their part, if there is one.

    A file's defaults tell of the computer that made it more than of its text. So they hide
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
        self._is_foreign = is_other_language(_language(defaults) or "") and _is_not_chinese(body)

    def is_unread(self, run: Element, paragraph: Element) -> bool:
        """Whether a run of a paragraph is left alone."""
        formatting = run.findall(W + "rPr")
        run_style = _value(run, f"{W}rPr/{W}rStyle")
        for style in (run_style, _value(paragraph, f"{W}pPr/{W}pStyle")):
            is_code, inherited = self._chain(style)
            if is_code:
                return True
            formatting += inherited
        settings: dict[str, str] = {}
        for properties in formatting:
            for setting in properties.iterchildren(*_UNREAD_PROPERTIES):
                settings.setdefault(setting.tag, setting.get(_VALUE, "1"))
        if any(value not in _OFF for value in settings.values()):
            return True
        language = _language(formatting)
        if language is None or language.lower().startswith("en"):
            return self._is_foreign
        return is_other_language(language)

    def _chain(self, style_id: str | None) -> tuple[bool, list[Element]]:
        """Whether a style is for code, and the formatting that it sets and then inherits."""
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


def _is_not_chinese(body: Element) -> bool:
    text = "".join(node.text or "" for node in body.iter(W + "t"))
    return 4 * len(_KANA_OR_HANGUL.findall(text)) > sum(map(len, HAN_RUN.findall(text)))
