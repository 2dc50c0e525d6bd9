"""Entity corpora with a token and its tag on each line: BIO, BMES, BIOES or BILOU.

A token in nested entities has all their tags, from the outside in: ``B-ORG|B-LOC``.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from chinese_nlp_plugin.corpora.records import Record, Report
from chinese_nlp_plugin.decoding.nesting import in_order, uncrossed
from chinese_nlp_plugin.decoding.tags import LEVEL_MARK, OUTSIDE
from chinese_nlp_plugin.files import Line
from chinese_nlp_plugin.files.tables import is_header
from chinese_nlp_plugin.results import Entity, Tagging

TAG = re.compile(r"O|[BIMESLU][-_]\S+")
_ROLES = {"O": "O", "B": "B", "I": "I", "M": "I", "E": "E", "L": "E", "S": "S", "U": "S"}
_ESCAPED = re.compile(r"U\+([0-9A-F]{4})")  # How `chinese-nlp tag` writes white space.
_NEXT_LEVEL = re.compile(re.escape(LEVEL_MARK) + r"(?=[BIMESLU][-_]\S)")
_PLACED = re.compile(r"(\D+|\d)\d+")  # Weibo's corpus: a character, and its place in its word.


@dataclass(frozen=True)
class _TaggedToken:
    line: Line
    text: str
    tag: str

    @property
    def role(self) -> str:
        return _ROLES[self.tag[0]]

    @property
    def label(self) -> str:
        return self.tag[2:]


Sentence = tuple[list[_TaggedToken], str | None]  # Its tokens, and its text if a comment gives it.


def _columns(text: str) -> list[str]:
    """Split a line into cells. White space at its start may be its token."""
    cells = text.split("\t") if "\t" in text.rstrip() else re.split(" +", text.strip(" \t"))
    cells = [cell.strip(" ") or cell[:1] for cell in cells]
    return [text[0], *cells] if len(cells) == 1 and text[0].isspace() else cells


def _layout(lines: Sequence[Line]) -> tuple[int, int]:
    """Return which column holds the token, and which the tag."""
    rows = [_columns(line.text) for line in lines[:5000] if line.text.strip()]
    tags = Counter(i for row in rows for i in range(1, len(row)) if TAG.fullmatch(row[i]))
    if not tags:
        line = next(line for line in lines if line.text.strip())
        raise line.error("not an entity corpus: expected tag columns, word/tag lines or JSON")
    most = max(tags.values())
    tag = max(column for column, count in tags.items() if count >= 0.9 * most)
    numbered = tag > 1 and sum(row[0].isdigit() for row in rows) >= 0.9 * most
    return int(numbered), tag


def _sentences(lines: Sequence[Line], report: Report) -> Iterator[Sentence]:
    """Yield the runs of lines between blank ones."""
    token_column, tag_column = _layout(lines)
    tokens: list[_TaggedToken] = []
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
            stated = line.text.removeprefix("# text = ").strip()
        elif TAG.fullmatch(tag):
            escaped = _ESCAPED.fullmatch(row[token_column])
            text = chr(int(escaped[1], 16)) if escaped else row[token_column] or " "
            tokens.append(_TaggedToken(line, text, tag))
        elif line.text.startswith("#"):
            continue
        elif at_start and (is_header(row) or re.fullmatch(r"[A-Za-z_\s]+", line.text)):
            report.note(line, "skipped: a header line")
        else:
            raise line.error(f"expected a tag such as O or B-PER in column {tag_column + 1}")
        at_start = False
    if tokens:
        yield tokens, stated


def _place(tokens: Sequence[_TaggedToken], stated: str | None) -> tuple[str, list[int]]:
    """Return the text, with its spaces if they are known, and where each token starts in it."""
    if stated is not None and "".join(stated.split()) == "".join(t.text for t in tokens):
        starts, end = [], 0
        for token in tokens:
            starts.append(stated.index(token.text[0], end))
            end = starts[-1] + len(token.text)
        if all(stated.startswith(t.text, start) for t, start in zip(tokens, starts, strict=True)):
            return stated, starts
    return "".join(t.text for t in tokens), [0, *accumulate(len(t.text) for t in tokens)]


def _runs(tokens: Sequence[_TaggedToken]) -> Iterator[tuple[int, int]]:
    """Find the first and last token of each run of tags that is meant as one entity."""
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


def _without_places(sentences: list[Sentence]) -> list[Sentence]:
    """Drop the number after each character, if all tokens have one, as Weibo's do."""
    openers = [tokens[0].text for tokens, _ in sentences]
    if not all(text.endswith("0") for text in openers) or all(map(str.isascii, openers)):
        return sentences
    stripped = []
    for tokens, stated in sentences:
        characters = []
        for token in tokens:
            if not (placed := _PLACED.fullmatch(token.text)):
                return sentences
            characters.append(replace(token, text=placed[1]))
        stripped.append((characters, stated))
    return stripped


def _levels(tokens: list[_TaggedToken]) -> Iterator[list[_TaggedToken]]:
    """Yield the tokens with their outermost tags, then with the tags inside those, and so on."""
    if not any(LEVEL_MARK in token.tag for token in tokens):
        yield tokens
        return
    stacks = [_NEXT_LEVEL.split(token.tag) for token in tokens]
    for depth in range(max(map(len, stacks))):
        tags = [stack[depth] if depth < len(stack) else OUTSIDE for stack in stacks]
        yield [replace(token, tag=tag) for token, tag in zip(tokens, tags, strict=True)]


def _well_formed(
    tokens: Sequence[_TaggedToken], marks_ends: bool, repair: bool, report: Report
) -> Iterator[tuple[int, int]]:
    """Keep the runs that count as entities, and report each that lacks its first or last tag."""
    verdict = "repaired" if repair else "ignored"
    for first, last in _runs(tokens):
        unopened = tokens[first].role not in "BS"
        unclosed = marks_ends and tokens[last].role not in "ES"
        if unopened or unclosed:
            token, lacks = (tokens[first], "first") if unopened else (tokens[last], "last")
            name = "".join(each.text for each in tokens[first : last + 1])
            reason = f"{verdict}: an entity without its {lacks} tag"
            report.note(token.line, reason, f"{token.tag} in {name}")
        if repair or not (unopened or unclosed):
            yield first, last


def read_columns(lines: Sequence[Line], report: Report, repair: bool) -> Iterator[Record[Tagging]]:
    """Yield each sentence. An ill-formed entity is reported, and repaired or dropped."""
    sentences = _without_places(list(_sentences(lines, report)))
    marks_ends = any(token.role in "ES" for tokens, _ in sentences for token in tokens)
    for tokens, stated in sentences:
        text, starts = _place(tokens, stated)
        entities = []
        for level in _levels(tokens):
            for first, last in _well_formed(level, marks_ends, repair, report):
                start, end = starts[first], starts[last] + len(level[last].text)
                entities.append(Entity(start, end, text[start:end], level[first].label))
        kept = in_order(uncrossed(entities))
        if len(kept) < len(entities):
            report.note(tokens[0].line, "dropped: an entity crosses or repeats another")
        yield Record(Tagging(text, tuple(kept)), tokens[0].line)
