"""AISHELL-NER's transcripts: an utterance's id, then its text with <ORG>, (LOC) and [PER]."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from chinese_nlp_plugin.corpora.records import Record
from chinese_nlp_plugin.files import Line
from chinese_nlp_plugin.results import Entity, Tagging

_UTTERANCE = re.compile(r"\s*[A-Z]+\d+S\d+W\d+\s+(\S.*?)\s*")
_LABELS = {"<>": "ORG", "()": "LOC", "[]": "PER"}
_PLAIN = r"[^<>()\[\]]+"
_PIECE = re.compile(rf"[<(\[]{_PLAIN}[>)\]]|{_PLAIN}|.")


def is_transcript(lines: Sequence[Line]) -> bool:
    """Whether the first line with any text is an utterance."""
    first = next((line.text for line in lines if line.text.strip()), "")
    return _UTTERANCE.fullmatch(first) is not None


def read_transcript(lines: Sequence[Line]) -> Iterator[Record[Tagging]]:
    """Yield each utterance."""
    for line in lines:
        if not line.text.strip():
            continue
        if not (utterance := _UTTERANCE.fullmatch(line.text)):
            raise line.error("expected an utterance's id, and then its text")
        text, entities = "", []
        for piece in _PIECE.findall(utterance[1]):
            if label := _LABELS.get(piece[0] + piece[-1]):
                name = piece[1:-1]
                if not name:
                    raise line.error(f"the brackets {piece} are empty")
                entities.append(Entity(len(text), len(text) + len(name), name, label))
                text += name
            elif re.fullmatch(_PLAIN, piece):
                text += piece
            else:
                raise line.error(f"the brackets do not match at {piece}")
        yield Record(Tagging(text, tuple(entities)), line)
