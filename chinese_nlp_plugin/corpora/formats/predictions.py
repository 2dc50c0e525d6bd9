"""A system's output, lined up with the gold sentences that it answers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from chinese_nlp_plugin.corpora.formats import bakeoff, pair_tables
from chinese_nlp_plugin.corpora.formats.json_records import is_json
from chinese_nlp_plugin.corpora.formats.plain_text import plain_texts
from chinese_nlp_plugin.corpora.formats.sgml import is_sgml
from chinese_nlp_plugin.corpora.formats.spelling_corpora import (
    first_text,
    halves,
    read_pairs,
    unspaced,
)
from chinese_nlp_plugin.corpora.formats.tagged_corpora import read_taggings
from chinese_nlp_plugin.corpora.records import Example, Record, Report
from chinese_nlp_plugin.decoding.tags import to_spans
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import Line, read_lines
from chinese_nlp_plugin.files.tables import is_csv
from chinese_nlp_plugin.results import Entity, Tagging
from chinese_nlp_plugin.text.differences import Pair

_HYPOTHESIS = re.compile(r"D-(\d+)\t[^\t]*\t?(.*)")


class Prediction(NamedTuple):
    """What a system wrote for one sentence, and where."""

    line: Line
    text: str


def read_spelling(
    gold_path: str, path: str, encoding: str | None, report: Report
) -> tuple[list[Pair], list[str]]:
    """Return the gold pairs and the system's text for each, with white space trimmed."""
    lines = read_lines(path, encoding)
    if not bakeoff.TRUTH.fullmatch(first_text(lines)):
        gold = _stripped(read_pairs(gold_path, report, encoding))
        texts = _corrected_texts(path, lines, gold, encoding, report)
    elif both := halves(gold_path):
        gold = _stripped(read_pairs(gold_path, report, encoding))
        inputs = bakeoff.read_inputs(read_lines(both[0], encoding))
        answers = bakeoff.join(inputs, bakeoff.read_truths(lines))
        texts = [record.example.corrected for record in answers]
    else:
        return _by_position(read_lines(gold_path, encoding), lines)
    _check_count(path, len(texts), len(gold))
    return [record.example for record in gold], [text.strip() for text in texts]


def read_entities(
    gold_path: str, path: str, encoding: str | None, report: Report
) -> tuple[list[Tagging], list[Tagging]]:
    """Return the gold sentences, and the system's. Ill-formed tag sequences are not entities."""
    gold = read_taggings(gold_path, report, encoding, repair=False)
    taggings = [record.example for record in gold]
    outputs = _fairseq_outputs(read_lines(path, encoding))
    if not outputs:
        predicted = read_taggings(path, report, encoding, repair=False)
        return taggings, _for_the_same_texts(path, predicted, gold)
    _check_count(path, len(outputs), len(gold))
    return taggings, list(map(_tagged, taggings, outputs))


def _tagged(gold: Tagging, output: Prediction) -> Tagging:
    """Return the gold sentence with the entities that fairseq's row of tags gives it."""
    text, tags = gold.text, output.text.split()
    if len(tags) != len(text):
        raise output.line.error(f"{len(tags)} tags for a sentence of {len(text)} characters")
    entities = [Entity(start, end, text[start:end], label) for start, end, label in to_spans(tags)]
    return Tagging(text, tuple(entities))


def _corrected_texts(
    path: str,
    lines: Sequence[Line],
    gold: Sequence[Record[Pair]],
    encoding: str | None,
    report: Report,
) -> list[str]:
    """Return the system's sentences, from any form of output that spells them out."""
    if outputs := _fairseq_outputs(lines):
        texts = [output.text for output in outputs]
        joined = unspaced(texts)
        if joined == texts:
            return texts
        return [text.replace("<unk>", "\ufffd") for text in joined]  # The translation task's.
    if bakeoff.INPUT.fullmatch(first_text(lines)):
        outputs = [Prediction(line, text) for line, text in bakeoff.read_inputs(lines).values()]
        return _lined_up(path, outputs, gold)
    gold_has_tabs = "\t" in gold[0].example.text
    table = None if is_json(lines) or gold_has_tabs else pair_tables.find_table(lines)
    if table and len(table.sentence_columns()) == 1:
        return _lined_up(path, _only_column(table, report), gold)
    if is_json(lines) or is_sgml(lines) or (table and pair_tables.pair_columns(table)):
        predicted = _stripped(read_pairs(path, report, encoding))
        return [pair.corrected for pair in _for_the_same_texts(path, predicted, gold)]
    if len(lines) == len(gold) and not is_csv(lines):  # A blank line is then an output too.
        outputs = [Prediction(line, line.text) for line in lines]
    else:
        outputs = [Prediction(line, text) for line, text in plain_texts(lines, report)]
    return _lined_up(path, outputs, gold)


def _only_column(table: pair_tables.PairTable, report: Report) -> list[Prediction]:
    """Return the outputs of a table whose other columns are ids or scores."""
    (column,) = table.sentence_columns()
    rows = pair_tables.checked_rows(table, [column], report)
    return [Prediction(row.line, row.cells[column]) for row in rows]


def _fairseq_outputs(lines: Sequence[Line]) -> list[Prediction]:
    """Return the ``D-`` lines of fairseq's output, in the order of its input."""
    by_number: dict[int, Prediction] = {}
    for line in lines:
        if match := _HYPOTHESIS.fullmatch(line.text):
            number = int(match[1])
            if number in by_number:
                raise line.error(f"a second output for sentence {number}")
            by_number[number] = Prediction(line, match[2])
    for number in range(len(by_number)):
        if number not in by_number:
            raise InputError(f"{lines[0].file}: there is no output for sentence {number}")
    return [by_number[number] for number in range(len(by_number))]


def _check_count(path: str, found: int, gold: int) -> None:
    if found != gold:
        raise InputError(f"{found:,} sentences, but the gold file has {gold:,}", path)


def _place(record: Record[Example]) -> str:
    return f"{record.line.file}:{record.line.number}"


def _stripped(records: Sequence[Record[Pair]]) -> list[Record[Pair]]:
    return [
        replace(record, example=Pair(record.example.text.strip(), record.example.corrected.strip()))
        for record in records
    ]


def _for_the_same_texts(
    path: str, predicted: Sequence[Record[Example]], gold: Sequence[Record[Example]]
) -> list[Example]:
    """Return the examples of an output that repeats its input, which must be the gold's."""
    if len(predicted) != len(gold):
        predicted = [record for record in predicted if record.example.text.strip()]
    _check_count(path, len(predicted), len(gold))
    for ours, theirs in zip(predicted, gold, strict=True):
        if ours.example.text != theirs.example.text:
            raise ours.line.error(f"not the text of {_place(theirs)}")
    return [record.example for record in predicted]


def _lined_up(path: str, outputs: Sequence[Prediction], gold: Sequence[Record[Pair]]) -> list[str]:
    """Return the texts of an output without its input, once they are seen to match the gold.

    A bad system may write anything, so the signs of a mix-up are narrow: an output that is word
    for word another gold sentence, or most outputs unlike their sentences even in length.
    """
    _check_count(path, len(outputs), len(gold))
    texts = unspaced([output.text.strip() for output in outputs])
    by_text = {record.example.text: record for record in gold}
    by_text |= {record.example.corrected: record for record in gold}
    unrelated = []
    for output, text, record in zip(outputs, texts, gold, strict=True):
        sides = record.example.text, record.example.corrected
        if any(pair_tables.resembles(text, side) for side in sides):
            continue
        if text in by_text:
            other = _place(by_text[text])
            raise output.line.error(f"this answers {other}, and should answer {_place(record)}")
        if len(text) not in map(len, sides):
            unrelated.append((output.line, record))
    if 2 * len(unrelated) > len(gold):
        line, record = unrelated[0]
        raise line.error(f"nothing like {_place(record)}; most lines do not answer the gold file")
    return texts


def _by_position(gold: Sequence[Line], predicted: Sequence[Line]) -> tuple[list[Pair], list[str]]:
    """Return pairs and outputs from two files in the bake-off's format of answers.

    The sentences are not at hand, so each is made up of NULs, enough for its last position.
    """
    truths, answers = bakeoff.read_truths(gold), bakeoff.read_truths(predicted)
    inputs = {}
    for name, (line, changes) in truths.items():
        answered = answers[name][1] if name in answers else {}
        inputs[name] = line, "\0" * (1 + max([0, *changes, *answered]))
    pairs = [record.example for record in bakeoff.join(inputs, truths)]
    return pairs, [record.example.corrected for record in bakeoff.join(inputs, answers)]
