"""From raw spelling corpora and clean text to the splits of a prepared folder."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from rapidfuzz.distance import Levenshtein

from chinese_nlp_plugin.corpora.formats.spelling_corpora import halves, read_clean_text, read_pairs
from chinese_nlp_plugin.corpora.preparation.long_examples import split_pair
from chinese_nlp_plugin.corpora.preparation.prepared import CLEAN
from chinese_nlp_plugin.corpora.preparation.splits import (
    Sources,
    Splits,
    cut_if_empty,
    read_split,
    remove_held_out,
    sampled,
    split_long,
    thin_out,
)
from chinese_nlp_plugin.corpora.records import Record, Report
from chinese_nlp_plugin.text.differences import Pair, differences
from chinese_nlp_plugin.text.scripts import to_simplified, traditional_votes

LEAST_ALIKE = 1 / 3  # A text of another length that shares less is no correction.


def prepare_spelling(
    sources: Sources, text: Sequence[str], simplify: bool, report: Report
) -> Splits[Pair]:
    """Build the train, valid and test splits, and the clean one from ``text`` and clean files."""

    @cache
    def read(path: str) -> list[Record[Pair]]:
        return list(_usable(read_pairs(path, report, sources.encoding), simplify, report))

    def read_text(path: str) -> list[Record[Pair]]:
        return list(_usable(_clean_text(path, sources, report), simplify, report))

    def read_all(paths: Sequence[str]) -> list[Record[Pair]]:
        return read_split(_without_other_halves(paths), read, report)

    read_all(sources.train)  # For its error if nothing is left.
    clean_files = [path for path in sources.train if read(path) and _all_clean(read(path))]
    pair_files = [path for path in sources.train if read(path) and path not in clean_files]
    clean = read_split(text, read_text, report) + read_all(clean_files)
    splits = {
        "train": read_all(pair_files),
        "valid": read_all(sources.valid),
        "test": read_all(sources.test),
        CLEAN: list(split_long(clean, split_pair, sources.max_length, report)),
    }

    rng = random.Random(sources.seed)
    sizes = {"test": sources.test_size or 0, "valid": sources.valid_size}
    cut_if_empty(splits, "train" if splits["train"] else CLEAN, sizes, rng)
    remove_held_out(splits, read_all(sources.exclude), sources, report)

    train = sampled(splits["train"], sources, report)
    windows = split_long(train, split_pair, sources.max_length, report)
    splits["train"], left_out = thin_out(windows, _is_clean, sources)
    for record in left_out:
        report.note(record.line, "moved to the clean text: no error, and beyond --keep-easy")
    splits[CLEAN] += left_out

    if splits["valid"] and _all_clean(splits["valid"]):
        splits["valid"] = list(_with_errors(splits["valid"], splits["train"], rng, report))
    return splits


def _is_clean(pair: Pair) -> bool:
    return pair.text == pair.corrected


def _all_clean(records: Iterable[Record[Pair]]) -> bool:
    return all(_is_clean(record.example) for record in records)


def _without_other_halves(paths: Sequence[str]) -> Iterator[str]:
    """Yield the paths, but only the first named of a corpus that lies in two files."""
    first_name: dict[object, str] = {}
    for path in paths:
        corpus = halves(path) or path
        if first_name.setdefault(corpus, path) == path:
            yield path


def _clean_text(path: str, sources: Sources, report: Report) -> Iterator[Record[Pair]]:
    """Yield the sentences of clean text in random order, up to ``text_limit`` characters."""
    records = read_clean_text(path, report, sources.encoding)
    taken = 0
    for record in random.Random(sources.seed).sample(records, len(records)):
        if sources.text_limit is None or taken < sources.text_limit:
            taken += len(record.example.text)
            yield record
        else:
            report.note(record.line, "dropped: beyond --text-limit")


def _usable(
    records: Iterable[Record[Pair]], simplify: bool, report: Report
) -> Iterator[Record[Pair]]:
    """Yield the records that can be learnt from, in Simplified characters if ``simplify``."""
    for record in records:
        text, corrected = record.example.text, record.example.corrected
        if not (text and corrected):
            report.note(record.line, "dropped: empty")
        elif len(text) != len(corrected) and (
            Levenshtein.normalized_similarity(text, corrected) < LEAST_ALIKE
        ):
            report.note(record.line, "dropped: the correction is another text altogether")
        elif simplify and traditional_votes(corrected) >= 0:  # OpenCC would spoil Simplified text.
            yield replace(record, example=_simplified(record.example))
        else:
            yield record


def _simplified(pair: Pair) -> Pair:
    """Convert a pair to Simplified characters, with the same errors and no others."""
    text, corrected = to_simplified(pair.text), to_simplified(pair.corrected)
    # OpenCC converts by words, so an error can change its neighbour's form on one side only.
    # Hence all but the errors themselves is taken from the corrected side.
    texts: list[str] = []
    done = shift = 0
    for difference in differences(pair.text, pair.corrected):
        texts.append(corrected[done + shift : difference.start + shift])
        texts.append(text[difference.start : difference.end])
        done = difference.end
        shift += len(difference.right) - len(difference.wrong)
    return Pair("".join(texts) + corrected[done + shift :], corrected)


def _with_errors(
    valid: Sequence[Record[Pair]], train: Sequence[Record[Pair]], rng: random.Random, report: Report
) -> Iterator[Record[Pair]]:
    """Add seeded synthetic errors to a validation set of clean text, which has no F1."""
    from chinese_nlp_plugin.corpora.synthesis.misspellings import ErrorSynthesiser  # Slow to load.

    synthesiser = ErrorSynthesiser([record.example for record in train])
    for record in valid:
        pair = synthesiser.corrupt(record.example, 0.02, rng)
        if pair != record.example:
            report.note(record.line, "changed: a clean validation sentence got synthetic errors")
        yield replace(record, example=pair)
