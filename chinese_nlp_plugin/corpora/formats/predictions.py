"""A system's output, lined up with the gold sentences that it answers."""

from __future__ import annotations

import re
from collections.abc import Sequence

from chinese_nlp_plugin.corpora.formats import bakeoff
from chinese_nlp_plugin.corpora.formats.entities import read_taggings
from chinese_nlp_plugin.corpora.formats.json_records import is_json
from chinese_nlp_plugin.corpora.formats.spelling import first_text, halves, read_pairs, unspaced
from chinese_nlp_plugin.corpora.records import Example, Record, Report
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import Line, read_lines
from chinese_nlp_plugin.text.annotations import Entity, Pair, Tagging
from chinese_nlp_plugin.text.tags import to_spans

_HYPOTHESIS = re.compile(r"D-(\d+)\t[^\t]*\t?(.*)")


def _hypotheses(lines: Sequence[Line]) -> list[tuple[Line, str]]:
    """The ``D-`` lines of fairseq's output, in the order of its input."""
    found: dict[int, tuple[Line, str]] = {}
    for line in lines:
        match = _HYPOTHESIS.fullmatch(line.text)
        if match and found.setdefault(int(match[1]), (line, match[2]))[0] is not line:
            raise line.error(f"a second output for sentence {match[1]}")
    if missing := set(range(len(found))) - found.keys():
        raise InputError(f"{lines[0].file}: there is no output for sentence {min(missing)}")
    return [found[index] for index in range(len(found))]


def _check_count(path: str, found: int, gold: int) -> None:
    if found != gold:
        raise InputError(f"{path}: {found:,} sentences, but the gold file has {gold:,}")


def _matching(
    path: str, predicted: Sequence[Record[Example]], gold: Sequence[Record[Example]]
) -> list[Example]:
    if len(predicted) != len(gold):
        predicted = [record for record in predicted if record.example.text.strip()]
    _check_count(path, len(predicted), len(gold))
    for ours, theirs in zip(predicted, gold, strict=True):
        if ours.example.text != theirs.example.text:
            raise ours.line.error(f"not the text of {theirs.line.file}:{theirs.line.number}")
    return [record.example for record in predicted]


def _by_position(gold: str, predicted: str, encoding: str | None) -> tuple[list[Pair], list[str]]:
    """Score answers in the bake-off's format, for which the sentences need not be at hand."""
    truths, answers = (
        bakeoff.read_truths(read_lines(path, encoding)) for path in (gold, predicted)
    )
    inputs = {}
    for name, (line, changes) in truths.items():
        length = 1 + max([0, *changes, *answers.get(name, (line, {}))[1]])
        inputs[name] = line, "\0" * length
    pairs = [record.example for record in bakeoff.join(inputs, truths)]
    return pairs, [record.example.corrected for record in bakeoff.join(inputs, answers)]


def read_spelling(
    gold_path: str, path: str, encoding: str | None, report: Report
) -> tuple[list[Pair], list[str]]:
    """The gold pairs, and the system's text for each."""
    lines = read_lines(path, encoding)
    first, both = first_text(lines), halves(gold_path)
    if bakeoff.TRUTH.fullmatch(first) and both is None:
        return _by_position(gold_path, path, encoding)
    gold = read_pairs(gold_path, report, encoding)
    pairs = [record.example for record in gold]
    if both and bakeoff.TRUTH.fullmatch(first):
        inputs = bakeoff.read_inputs(read_lines(both[0], encoding))
        return pairs, [
            r.example.corrected for r in bakeoff.join(inputs, bakeoff.read_truths(lines))
        ]
    if hypotheses := _hypotheses(lines):
        texts = [text for _, text in hypotheses]
        if (joined := unspaced(texts)) != texts:  # The translation task's output.
            texts = [text.replace("<unk>", "\ufffd") for text in joined]
    elif bakeoff.INPUT.fullmatch(first):
        texts = [text for _, text in bakeoff.read_inputs(lines).values()]
    elif is_json(lines) or ("\t" in first and "\t" not in pairs[0].text):
        predicted = _matching(path, read_pairs(path, report, encoding), gold)
        texts = [pair.corrected for pair in predicted]
    else:
        texts = [line.text for line in lines]
        texts = unspaced(texts if len(texts) == len(pairs) else [t for t in texts if t.strip()])
    _check_count(path, len(texts), len(pairs))
    return pairs, texts


def read_entities(
    gold_path: str, path: str, encoding: str | None, report: Report
) -> tuple[list[Tagging], list[Tagging]]:
    """The gold sentences, and the system's. Ill-formed tag sequences are not entities."""
    gold = read_taggings(gold_path, report, encoding, repair=False)
    taggings = [record.example for record in gold]
    hypotheses = _hypotheses(read_lines(path, encoding))
    if not hypotheses:
        return taggings, _matching(path, read_taggings(path, report, encoding, repair=False), gold)
    _check_count(path, len(hypotheses), len(gold))
    predicted = []
    for (line, output), tagging in zip(hypotheses, taggings, strict=True):
        text, tags = tagging.text, output.split()
        if len(tags) != len(text):
            raise line.error(f"{len(tags)} tags for a sentence of {len(text)} characters")
        entities = (
            Entity(start, end, text[start:end], label) for start, end, label in to_spans(tags)
        )
        predicted.append(Tagging(text, tuple(entities)))
    return taggings, predicted
