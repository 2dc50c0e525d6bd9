"""Test sets, timing and scoring."""

from __future__ import annotations

import random
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch

from chinese_nlp_plugin.corpora.formats.spelling_corpora import read_pairs
from chinese_nlp_plugin.corpora.formats.tagged_corpora import read_taggings
from chinese_nlp_plugin.corpora.records import Report
from chinese_nlp_plugin.metrics import f1
from chinese_nlp_plugin.results import Tagging
from chinese_nlp_plugin.text.differences import Pair

Rows = Iterator[str]

_LONGEST = 500  # The baselines have 512 positions.


def spelling_set(path: str) -> list[Pair]:
    return [record.example for record in read_pairs(path, Report())]


def entity_set(path: str) -> list[Tagging]:
    return [record.example for record in read_taggings(path, Report())]


def sample(examples: Sequence[Any], count: int) -> list[Any]:
    """The same random examples at every run, from those that the baselines can read."""
    fit = [example for example in examples if len(example.text) <= _LONGEST]
    return random.Random(1).sample(fit, min(count, len(fit)))


def timed(function: Callable[[], Any]) -> tuple[float, Any]:
    """The seconds that a call takes, and its result."""
    start = time.perf_counter()
    result = function()
    if torch.cuda.is_initialized():
        torch.cuda.synchronize()
    return time.perf_counter() - start, result


def median_times(functions: Sequence[Callable[[], Any]], rounds: int) -> list[float]:
    """The functions take turns, so that a slow spell of the machine falls on all of them."""
    times: list[list[float]] = [[] for _ in functions]
    for _ in range(rounds):
        for function, its_times in zip(functions, times, strict=True):
            its_times.append(timed(function)[0])
    return [statistics.median(its_times) for its_times in times]


def f1_of(metric: Any, gold: Sequence[Any], predicted: Sequence[Any]) -> float:
    totals = metric.sentence_counts(gold, predicted).sum(axis=0)
    return f1.precision_recall_f1(*totals)["f1"]


def verdict(value: float, least: float = -float("inf"), most: float = float("inf")) -> str:
    """A target, and whether ``value`` meets it."""
    target = f"at least {least}" if most == float("inf") else f"at most {most}"
    return f"(target {target}: {'met' if least <= value <= most else 'MISSED'})"
