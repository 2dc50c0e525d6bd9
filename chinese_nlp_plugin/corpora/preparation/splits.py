"""From raw corpora to the splits of a prepared folder."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from chinese_nlp_plugin.corpora.formats.entities import read_taggings
from chinese_nlp_plugin.corpora.formats.spelling import halves, read_clean_text, read_pairs
from chinese_nlp_plugin.corpora.preparation import holdout
from chinese_nlp_plugin.corpora.preparation.pieces import split_pair, split_tagging
from chinese_nlp_plugin.corpora.preparation.prepared import CLEAN
from chinese_nlp_plugin.corpora.records import Example, Record, Report
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.text.annotations import Pair, Tagging
from chinese_nlp_plugin.text.differences import differences
from chinese_nlp_plugin.text.scripts import to_simplified
from chinese_nlp_plugin.text.splitting import WINDOW

Splits = dict[str, list[Record[Example]]]

FAMILIAR = 30  # An entity that occurs more often than this has little left to teach.


@dataclass(frozen=True)
class Sources:
    """The files to read, and how to divide them. A size below 1 is a share of the training set."""

    train: Sequence[str] = ()
    valid: Sequence[str] = ()
    test: Sequence[str] = ()
    exclude: Sequence[str] = ()
    valid_size: float | None = None
    test_size: float | None = None
    train_size: int | None = None
    keep_easy: float = 1.0
    text_limit: int | None = None
    max_length: int = WINDOW
    encoding: str | None = None
    seed: int = 1


def _cut_missing(
    splits: Splits[Example], pool: str, sizes: dict[str, float | None], rng: random.Random
) -> None:
    """Cut each empty split from ``pool``: by default a twentieth of it, up to 2,000 sentences."""
    default = min(2000, max(1, len(splits[pool]) // 20))
    for name, size in sizes.items():
        if not splits[name]:
            splits[pool], splits[name] = holdout.cut(
                splits[pool], default if size is None else size, rng
            )


def _separate(
    splits: Splits[Example], excluded: list[Record[Example]], sources: Sources, report: Report
) -> None:
    """Keep held-out sentences out of all that is trained on, and then apply ``train_size``."""
    held = {"test": splits["test"], "validation": splits["valid"], "excluded": excluded}
    for split in splits.keys() - {"valid", "test"}:
        for name, records in held.items():
            splits[split] = holdout.without(splits[split], records, name, report)
    if sources.train_size is not None:
        rng = random.Random(sources.seed)
        rng.shuffle(splits["train"])
        for record in splits["train"][sources.train_size :]:
            report.note(record.line, "dropped: beyond --train-size")
        del splits["train"][sources.train_size :]
    if (sources.train or not sources.test) and not (splits["train"] or splits.get(CLEAN)):
        raise InputError("no training sentence is left once the held-out ones are removed")


def _split_long(
    records: Iterable[Record[Example]],
    split: Callable[[Example, int], list[Example]],
    limit: int,
    report: Report,
) -> Iterator[Record[Example]]:
    for record in records:
        parts = split(record.example, limit)
        if len(parts) != 1:
            report.note(
                record.line, f"split: over {limit} characters" if parts else "dropped: empty"
            )
        yield from (replace(record, example=part) for part in parts)


def _thin(
    records: Iterable[Record[Example]], is_easy: Callable[[Example], bool], sources: Sources
) -> tuple[list[Record[Example]], list[Record[Example]]]:
    """The records to keep, and the easy ones to leave out."""
    rng = random.Random(sources.seed)
    kept: list[Record[Example]] = []
    left_out: list[Record[Example]] = []
    for record in records:
        leave = is_easy(record.example) and rng.random() >= sources.keep_easy
        (left_out if leave else kept).append(record)
    return kept, left_out


def _clean_text(path: str, sources: Sources, report: Report) -> Iterator[Record[Pair]]:
    records, taken = read_clean_text(path, report, sources.encoding), 0
    for record in random.Random(sources.seed).sample(records, len(records)):
        if sources.text_limit is None or taken < sources.text_limit:
            taken += len(record.example.text)
            yield record
        else:
            report.note(record.line, "dropped: beyond --text-limit")


def prepare_entities(sources: Sources, report: Report) -> Splits[Tagging]:
    """Train, valid and test splits. A file that is named twice is trained on twice."""

    @cache
    def read(path: str) -> list[Record[Tagging]]:
        records = read_taggings(path, report, sources.encoding)
        return list(_split_long(records, split_tagging, sources.max_length, report))

    files = {"train": sources.train, "valid": sources.valid, "test": sources.test}
    splits = {name: [r for path in paths for r in read(path)] for name, paths in files.items()}
    sizes = {"test": sources.test_size, "valid": sources.valid_size}
    _cut_missing(splits, "train", sizes, random.Random(sources.seed))
    _separate(splits, [r for path in sources.exclude for r in read(path)], sources, report)

    names = Counter(entity.text for record in splits["train"] for entity in record.example.entities)
    splits["train"], left_out = _thin(
        splits["train"], lambda t: all(names[e.text] > FAMILIAR for e in t.entities), sources
    )
    for record in left_out:
        report.note(record.line, "dropped: it has no rare entity, and is beyond --keep-easy")
    return splits


def _simplified(pair: Pair) -> Pair:
    """The pair in Simplified characters, with the same errors and no others."""
    text, corrected = to_simplified(pair.text), to_simplified(pair.corrected)
    # OpenCC converts by words, so an error can change its neighbour's form on one side only.
    # Hence all but the errors themselves is taken from the corrected side.
    parts: list[str] = []
    done = shift = 0
    for difference in differences(pair.text, pair.corrected):
        parts.append(corrected[done + shift : difference.start + shift])
        parts.append(text[difference.start : difference.end])
        done = difference.end
        shift += len(difference.right) - len(difference.wrong)
    return Pair("".join(parts) + corrected[done + shift :], corrected)


def _usable(
    records: Iterable[Record[Pair]], simplify: bool, report: Report
) -> Iterator[Record[Pair]]:
    for record in records:
        if not (record.example.text and record.example.corrected):
            report.note(record.line, "dropped: empty")
        elif simplify:
            yield replace(record, example=_simplified(record.example))
        else:
            yield record


def _once_for_halves(paths: Sequence[str]) -> Iterator[str]:
    """The paths, less each that only names the other half of one before it."""
    named_as: dict[object, str] = {}
    return (path for path in paths if named_as.setdefault(halves(path) or path, path) == path)


def prepare_spelling(
    sources: Sources, text: Sequence[str], simplify: bool, report: Report
) -> Splits[Pair]:
    """Train, valid and test splits, and clean text from ``text`` and from error-free files."""

    @cache
    def read(path: str) -> list[Record[Pair]]:
        return list(_usable(read_pairs(path, report, sources.encoding), simplify, report))

    def read_all(paths: Sequence[str]) -> list[Record[Pair]]:
        return [record for path in _once_for_halves(paths) for record in read(path)]

    plain = [
        p for p in sources.train if all(r.example.text == r.example.corrected for r in read(p))
    ]
    clean = [record for path in text for record in _clean_text(path, sources, report)]
    clean = [*_usable(clean, simplify, report), *read_all(plain)]
    splits = {
        "train": read_all([path for path in sources.train if path not in plain]),
        "valid": read_all(sources.valid),
        "test": read_all(sources.test),
        CLEAN: list(_split_long(clean, split_pair, WINDOW, report)),
    }
    pool, rng = "train" if splits["train"] else CLEAN, random.Random(sources.seed)
    _cut_missing(splits, pool, {"test": sources.test_size or 0, "valid": sources.valid_size}, rng)
    _separate(splits, read_all(sources.exclude), sources, report)
    pieces = _split_long(splits["train"], split_pair, sources.max_length, report)
    splits["train"], left_out = _thin(pieces, lambda pair: pair.text == pair.corrected, sources)
    for record in left_out:
        report.note(record.line, "moved to the clean text: no error, and beyond --keep-easy")
    splits[CLEAN] += left_out
    if splits["valid"] and all(r.example.text == r.example.corrected for r in splits["valid"]):
        splits["valid"] = list(_with_errors(splits["valid"], splits["train"], rng, report))
    return splits


def _with_errors(
    valid: Sequence[Record[Pair]], train: Sequence[Record[Pair]], rng: random.Random, report: Report
) -> Iterator[Record[Pair]]:
    """A validation set of clean text could measure no F1, so it gets fixed synthetic errors."""
    from chinese_nlp_plugin.corpora.synthesis.misspellings import ErrorSynthesiser  # Slow to load.

    synthesiser = ErrorSynthesiser([record.example for record in train])
    for record in valid:
        pair = synthesiser.corrupt(record.example, 0.02, rng)
        if pair != record.example:
            report.note(record.line, "changed: a clean validation sentence got synthetic errors")
        yield replace(record, example=pair)
