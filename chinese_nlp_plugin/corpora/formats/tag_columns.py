"""Entity corpora with a token and its tag on each line: BIO, BMES, BIOES or BILOU."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from chinese_nlp_plugin.corpora.records import Record, Report
from chinese_nlp_plugin.files import Line
from chinese_nlp_plugin.text.annotations import Entity, Tagging
from chinese_nlp_plugin.text.tables import is_header

TAG = re.compile(r"O|[BIMESLU][-_]\S+")
_ROLES = {"O": "O", "B": "B", "I": "I", "M": "I", "E": "E", "L": "E", "S": "S", "U": "S"}
_ESCAPED = re.compile(r"U\+([0-9A-F]{4})")  # How `chinese-nlp tag` writes white space.


@dataclass(frozen=True)
class _Token:
    line: Line
    text: str
    tag: str

    @property
    def role(self) -> str:
        return _ROLES[self.tag[0]]

    @property
    def label(self) -> str:
        return self.tag[2:]


def _columns(text: str) -> list[str]:
    """The cells of a line. A line that starts with white space may have that for its token."""
    cells = text.split("\t") if "\t" in text.rstrip() else re.split(" +", text.strip(" \t"))
    cells = [cell.strip(" ") or cell[:1] for cell in cells]
    return [text[0], *cells] if len(cells) == 1 and text[0].isspace() else cells


def _layout(lines: Sequence[Line]) -> tuple[int, int]:
    """Which column holds the token, and which the tag."""
    rows = [_columns(line.text) for line in lines[:5000] if line.text.strip()]
    tags = Counter(i for row in rows for i in range(1, len(row)) if TAG.fullmatch(row[i]))
    if not tags:
        line = next(line for line in lines if line.text.strip())
        raise line.error("not an entity corpus: expected tag columns, word/tag lines or JSON")
    most = max(tags.values())
    tag = max(column for column, count in tags.items() if count >= 0.9 * most)
    numbered = tag > 1 and sum(row[0].isdigit() for row in rows) >= 0.9 * most
    return int(numbered), tag


def _sentences(lines: Sequence[Line], report: Report) -> Iterator[tuple[list[_Token], str | None]]:
    """Each sentence's tokens, and its text if a comment gives it."""
    token_column, tag_column = _layout(lines)
    tokens: list[_Token] = []
    stated, at_start = None, True
    for line in lines:
        if not line.text.strip() or line.text.startswith("-DOCSTART-"):
            if tokens:
                yield tokens, stated
            tokens, stated = [], None
            continue
        row = _columns(line.text)
        tag = row[tag_column] if tag_column < len(row) else ""
        if line.text.startswith("# text = "):
            stated = line.text.removeprefix("# text = ")
        elif TAG.fullmatch(tag):
            escaped = _ESCAPED.fullmatch(row[token_column])
            text = chr(int(escaped[1], 16)) if escaped else row[token_column] or " "
            tokens.append(_Token(line, text, tag))
        elif line.text.startswith("#"):
            continue
        elif at_start and (is_header(row) or re.fullmatch(r"[A-Za-z_\s]+", line.text)):
            report.note(line, "skipped: a header line")
        else:
            raise line.error(f"expected a tag such as O or B-PER in column {tag_column + 1}")
        at_start = False
    if tokens:
        yield tokens, stated


def _place(tokens: Sequence[_Token], stated: str | None) -> tuple[str, list[int]]:
    """The text, with its spaces if they are known, and where each token starts in it."""
    if stated is not None and "".join(stated.split()) == "".join(t.text for t in tokens):
        starts, end = [], 0
        for token in tokens:
            starts.append(stated.index(token.text[0], end))
            end = starts[-1] + len(token.text)
        if all(stated.startswith(t.text, start) for t, start in zip(tokens, starts, strict=True)):
            return stated, starts
    return "".join(t.text for t in tokens), [0, *accumulate(len(t.text) for t in tokens)]


def _runs(tokens: Sequence[_Token]) -> Iterator[tuple[int, int]]:
    """The first and last token of each stretch that is meant as one entity."""
    first = 0
    while first < len(tokens):
        last = first
        if tokens[first].role != "O":
            while (
                tokens[last].role in "BI"
                and last + 1 < len(tokens)
                and tokens[last + 1].role in "IE"
                and tokens[last + 1].label == tokens[first].label
            ):
                last += 1
            yield first, last
        first = last + 1


def read_columns(lines: Sequence[Line], report: Report, repair: bool) -> Iterator[Record[Tagging]]:
    """Each sentence. An ill-formed entity is repaired, or else is no entity, and is reported."""
    sentences = list(_sentences(lines, report))
    marks_ends = any(token.role in "ES" for tokens, _ in sentences for token in tokens)
    verdict = "repaired" if repair else "ignored"
    for tokens, stated in sentences:
        text, starts = _place(tokens, stated)
        entities = []
        for first, last in _runs(tokens):
            start, end = starts[first], starts[last] + len(tokens[last].text)
            unopened = tokens[first].role not in "BS"
            unclosed = marks_ends and tokens[last].role not in "ES"
            if unopened or unclosed:
                token, lacks = (tokens[first], "first") if unopened else (tokens[last], "last")
                reason = f"{verdict}: an entity without its {lacks} tag"
                report.note(token.line, reason, f"{token.tag} in {text[start:end]}")
            if repair or not (unopened or unclosed):
                entities.append(Entity(start, end, text[start:end], tokens[first].label))
        yield Record(Tagging(text, tuple(entities)), tokens[0].line)
