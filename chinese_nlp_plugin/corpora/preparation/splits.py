"""The steps that both jobs take to divide their corpora into splits."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from chinese_nlp_plugin.corpora.preparation import holdout
from chinese_nlp_plugin.corpora.preparation.prepared import CLEAN
from chinese_nlp_plugin.corpora.records import Example, Record, Report
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.text.splitting import WINDOW

Splits = dict[str, list[Record[Example]]]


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


def read_split(
    paths: Iterable[str], read: Callable[[str], list[Record[Example]]], report: Report
) -> list[Record[Example]]:
    """Read all the files. It is an error if there are files, but they give no record."""
    paths = list(paths)
    earlier_events = len(report.events)
    records = [record for path in paths for record in read(path)]
    if paths and not records:
        drops = [event for _, event in report.events[earlier_events:] if ": dropped" in event]
        example = f"; the first: {drops[0]}" if drops else ""
        raise InputError(f"{', '.join(paths)}: no sentence is left to use{example}")
    return records


def cut_if_empty(
    splits: Splits[Example], pool: str, sizes: dict[str, float | None], rng: random.Random
) -> None:
    """Fill each empty split that ``sizes`` names with sentences taken out of the split ``pool``.

    A size of ``None`` stands for a twentieth of the pool, up to 2,000 sentences.
    """
    default = min(2000, max(1, len(splits[pool]) // 20))
    for name, size in sizes.items():
        if not splits[name]:
            wanted = default if size is None else size
            splits[pool], splits[name] = holdout.cut(splits[pool], wanted, rng)


def remove_held_out(
    splits: Splits[Example], excluded: list[Record[Example]], sources: Sources, report: Report
) -> None:
    """Drop from the training splits each sentence that is held out or excluded."""
    held = {"test": splits["test"], "validation": splits["valid"], "excluded": excluded}
    for split in sorted(splits.keys() - {"valid", "test"}):
        for name, records in held.items():
            splits[split] = holdout.without(splits[split], records, name, report)
    is_for_training = sources.train or not sources.test
    if is_for_training and not (splits["train"] or splits.get(CLEAN)):
        raise InputError("no training sentence is left once the held-out ones are removed")


def sampled(
    records: list[Record[Example]], sources: Sources, report: Report
) -> list[Record[Example]]:
    """Draw ``train_size`` records at random, or return all if no size is set."""
    if sources.train_size is None:
        return records
    shuffled = records.copy()
    random.Random(sources.seed).shuffle(shuffled)
    for record in shuffled[sources.train_size :]:
        report.note(record.line, "dropped: beyond --train-size")
    return shuffled[: sources.train_size]


def split_long(
    records: Iterable[Record[Example]],
    split: Callable[[Example, int], list[Example]],
    limit: int,
    report: Report,
) -> Iterator[Record[Example]]:
    """Yield the records, after ``split`` has cut those that are longer than ``limit``."""
    for record in records:
        windows = split(record.example, limit)
        if not windows:
            report.note(record.line, "dropped: empty")
        elif len(windows) > 1:
            report.note(record.line, f"split: over {limit} characters")
        yield from (replace(record, example=window) for window in windows)


def thin_out(
    records: Iterable[Record[Example]], is_easy: Callable[[Example], bool], sources: Sources
) -> tuple[list[Record[Example]], list[Record[Example]]]:
    """Keep the share ``keep_easy`` of the easy records, and all others. Return (kept, rest)."""
    rng = random.Random(sources.seed)
    kept: list[Record[Example]] = []
    left_out: list[Record[Example]] = []
    for record in records:
        if is_easy(record.example) and rng.random() >= sources.keep_easy:
            left_out.append(record)
        else:
            kept.append(record)
    return kept, left_out
