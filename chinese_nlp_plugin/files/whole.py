"""A whole file as text, with what is needed to write it back in the same form."""

from __future__ import annotations

import os
from dataclasses import dataclass, field

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files.encodings import BOM, bad_byte, choose_encoding, count_line_ends
from chinese_nlp_plugin.files.opening import StrPath, read_bytes


@dataclass(frozen=True)
class DecodedText:
    """The ``text`` of the file ``name``: line endings as they were, and no byte-order mark."""

    name: str
    text: str
    encoding: str
    has_bom: bool
    data: bytes = field(repr=False)

    def encode(self, text: str) -> bytes:
        """Return the bytes of an edited ``text``, with the file's encoding and byte-order mark."""
        if text == self.text:
            return self.data
        if self._bytes(self.text) != self.data:  # Big5 has two codes for some characters.
            cause = f"it has bytes that {self.encoding} would not write back as they are"
            raise InputError(f"not rewritten: {cause}", self.name, code="encoding")
        return self._bytes(text)

    def _bytes(self, text: str) -> bytes:
        try:
            return (BOM + text if self.has_bom else text).encode(self.encoding)
        except UnicodeEncodeError as error:
            line = count_line_ends(error.object[: error.start]) + 1
            cause = f"{self.encoding} has no {error.object[error.start]}; the file is unchanged"
            raise InputError(cause, self.name, line, "encoding") from None


def decode(
    data: bytes, name: str, encoding: str | None = None, errors: str = "strict"
) -> DecodedText:
    """Decode ``data``, which is the contents of the file ``name``."""
    codec = choose_encoding(data, name, encoding)
    try:
        text = data.decode(codec, errors)
    except UnicodeDecodeError as error:
        raise bad_byte(error, codec, name) from None
    return DecodedText(name, text.removeprefix(BOM), codec, text.startswith(BOM), data)


def read_text(path: StrPath, encoding: str | None = None, errors: str = "strict") -> DecodedText:
    """Read and decode the file at ``path``."""
    return decode(read_bytes(path), os.fspath(path), encoding, errors)
