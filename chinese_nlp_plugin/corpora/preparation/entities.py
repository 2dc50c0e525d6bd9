"""From raw entity corpora to the splits of a prepared folder."""

from __future__ import annotations

import random
from collections import Counter
from functools import cache

from chinese_nlp_plugin.corpora.formats.tagged_corpora import read_taggings
from chinese_nlp_plugin.corpora.preparation.long_examples import split_tagging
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
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.results import Tagging

FAMILIAR = 30  # An entity that occurs more often than this has little left to teach.


def prepare_entities(sources: Sources, report: Report) -> Splits[Tagging]:
    """Make the three splits. A file that is named twice is trained on twice."""

    @cache
    def read(path: str) -> list[Record[Tagging]]:
        records = read_taggings(path, report, sources.encoding)
        return list(split_long(records, split_tagging, sources.max_length, report))

    splits = {
        "train": read_split(sources.train, read, report),
        "valid": read_split(sources.valid, read, report),
        "test": read_split(sources.test, read, report),
    }
    sizes = {"test": sources.test_size, "valid": sources.valid_size}
    cut_if_empty(splits, "train", sizes, random.Random(sources.seed))
    remove_held_out(splits, read_split(sources.exclude, read, report), sources, report)
    splits["train"] = _with_fewer_easy(sampled(splits["train"], sources, report), sources, report)
    return splits


def _with_fewer_easy(
    records: list[Record[Tagging]], sources: Sources, report: Report
) -> list[Record[Tagging]]:
    """Return the records, less some of those whose entities are all familiar."""
    occurrences = Counter[str]()
    for record in records:
        occurrences.update(entity.text for entity in record.example.entities)

    def is_easy(tagging: Tagging) -> bool:
        return all(occurrences[entity.text] > FAMILIAR for entity in tagging.entities)

    kept, left_out = thin_out(records, is_easy, sources)
    for record in left_out:
        report.note(record.line, "dropped: it has no rare entity, and is beyond --keep-easy")
    if records and not kept:
        raise InputError("no training sentence is left after --keep-easy")
    return kept
