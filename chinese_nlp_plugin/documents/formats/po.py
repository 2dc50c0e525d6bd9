"""Gettext's catalogues. polib judges the file, and a scan of its lines finds the translations."""

from __future__ import annotations

import re
from collections.abc import Iterator

import polib

from chinese_nlp_plugin.documents.formats.data import JAPANESE, DataDocument
from chinese_nlp_plugin.documents.formats.values import FieldValue, Quoting
from chinese_nlp_plugin.errors import InputError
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
_OTHER_LINE_ENDS = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")  # polib would split lines there.
_READINGS = {"\\n": "\n", "\\r": "\n", "\\t": "\t", '\\"': '"', "\\\\": "\\"}

_STRING = Quoting(
    re.compile(rf'{_NEXT_STRING}|\\(?:[0-7]{{1,3}}|x[0-9a-fA-F]+|.?)|"'),
    lambda written: "" if written[0] == '"' else _READINGS.get(written, PLACEHOLDER),
)


class Po(DataDocument):
    """Only ``msgstr`` is read. Its field is its ``msgid``, and its row the number of its entry."""

    def _values(self, source: str) -> Iterator[FieldValue]:
        self._check(source)
        row, msgid, is_japanese = 0, "", False
        for token in _TOKEN.finditer(source):
            if token["stray"]:
                cause = "not valid PO: expected a keyword and a string between two quotes"
                raise self._error(source, token.start(), cause)
            if token["keyword"] == "msgid":
                msgid = _STRING.read(token["text"])
                row += bool(msgid)
            elif not (token["keyword"] or "").startswith("msgstr"):
                continue
            elif not msgid:  # The header.
                language = _LANGUAGE.search(_STRING.read(token["text"]))
                if language and JAPANESE.fullmatch(language[1]):
                    is_japanese = True
                    cause = "not read: it is in Japanese"
                    self._notes.append(InputError(cause, self.name, 1, "japanese"))
            elif not is_japanese:
                yield FieldValue(*token.span("text"), _STRING, row, msgid)

    def _check(self, source: str) -> None:
        try:
            # With a line end, the text cannot be taken for the name of a file.
            polib.pofile(_OTHER_LINE_ENDS.sub(" ", source) + "\n", encoding="utf-8")
        except OSError as error:
            line, cause = re.findall(r"\(line (\d+)\):? ?(.*)", str(error))[0]
            raise InputError(
                f"{self.name}:{line}: not valid PO: {cause or 'this line is out of place'}"
            ) from None
