"""Gettext's catalogues of translations."""

from __future__ import annotations

import re
from collections.abc import Iterator

from chinese_nlp_plugin.documents.formats.data import DataDocument
from chinese_nlp_plugin.documents.formats.values import FieldValue, Quoting
from chinese_nlp_plugin.documents.languages import is_other_language
from chinese_nlp_plugin.text.reading import PLACEHOLDER

_TEXT = r'[^"\\\r\n]*(?:\\[^\r\n][^"\\\r\n]*)*'
_NEXT_STRING = r'"\s*"'  # Strings that follow one another are one.
_TOKEN = re.compile(
    r"#[^\r\n]*"
    r"|(?P<keyword>msgctxt|msgid(?:_plural)?|msgstr(?:\[\d+\])?)\s*"
    rf'"(?P<text>{_TEXT}(?:{_NEXT_STRING}{_TEXT})*)"'
    r"|(?P<stray>\S)"
)
_LANGUAGE = re.compile(r"(?m)^Language: *(\S+)")
# For each keyword, without its index, those that may come next. A file ends as an entry does.
_MAY_FOLLOW = {
    "": ("msgctxt", "msgid", ""),
    "msgctxt": ("msgid",),
    "msgid": ("msgid_plural", "msgstr"),
    "msgid_plural": ("msgstr[",),
    "msgstr": ("msgctxt", "msgid", ""),
    "msgstr[": ("msgstr[", "msgctxt", "msgid", ""),
}
_READINGS = {"\\n": "\n", "\\r": "\n", "\\t": "\t", '\\"': '"', "\\\\": "\\"}

_STRING = Quoting(
    re.compile(rf'{_NEXT_STRING}|\\(?:[0-7]{{1,3}}|x[0-9a-fA-F]+|.?)|"'),
    lambda written: "" if written[0] == '"' else _READINGS.get(written, PLACEHOLDER),
)


class Po(DataDocument):
    """Only ``msgstr`` is read. Its field is its ``msgid``, and its row the number of its entry."""

    _language = ""

    def _values(self, source: str) -> Iterator[FieldValue]:
        row, msgid = 0, ""
        for token in self._strings(source):
            text = _STRING.read(token["text"])
            if token["keyword"] == "msgid":
                row, msgid = row + bool(text), text
            elif token["keyword"].startswith("msgstr") and msgid:
                yield FieldValue(*token.span("text"), _STRING, row, msgid)
            elif token["keyword"] == "msgstr" and (language := _LANGUAGE.search(text)):
                self._language = language[1]  # The entry with no msgid is the header.

    def _strings(self, source: str) -> Iterator[re.Match[str]]:
        """Yield each keyword with its string, and refuse a file whose syntax is wrong."""
        previous, at = "", 0
        for token in _TOKEN.finditer(source):
            if token["stray"]:
                cause = "not valid PO: expected a keyword and a string between two quotes"
                raise self._error(source, token.start(), cause)
            if token["keyword"]:
                keyword, at = token["keyword"].rstrip("]0123456789"), token.start()
                if keyword not in _MAY_FOLLOW[previous]:
                    raise self._error(source, at, "not valid PO: this line is out of place")
                previous = keyword
                yield token
        if "" not in _MAY_FOLLOW[previous]:
            raise self._error(source, at, "not valid PO: this entry has no msgstr")

    def _is_foreign(self, prose: str) -> bool:
        return is_other_language(self._language) or super()._is_foreign(prose)
