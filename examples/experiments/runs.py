"""Reading the runs that common.sh leaves in TABLE/runs/NAME/SEED."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from chinese_nlp_plugin.corpora.formats import predictions
from chinese_nlp_plugin.corpora.records import Report
from chinese_nlp_plugin.metrics import entities, spelling
from chinese_nlp_plugin.metrics.f1 import Counts, precision_recall_f1
from chinese_nlp_plugin.storage.model_folder import SPELLING

MEASURES = ("precision", "recall", "f1")


@dataclass(frozen=True)
class Run:
    """One trained model, and its output on one test set."""

    job: str
    folder: Path
    test: Path

    @cached_property
    def _outputs(self) -> tuple[Any, Any]:
        read = predictions.read_spelling if self.job == SPELLING else predictions.read_entities
        return read(str(self.test), str(self.folder / self.test.name), None, Report())

    @cached_property
    def _log(self) -> str:
        return (self.folder / "checkpoints" / "train.log").read_text(encoding="utf-8")

    def _logged(self, logger: str) -> list[dict[str, str]]:
        return list(map(json.loads, re.findall(rf"\| {logger} \| (\{{.*\}})", self._log)))

    def counts(self, label: str | None = None) -> Counts:
        """For each sentence; of entities, for one type or for all."""
        if self.job == SPELLING:
            return spelling.sentence_counts(*self._outputs)
        return entities.sentence_counts(*self._outputs, label)

    def score(self, measure: str = "f1", label: str | None = None) -> float:
        """One of the ``MEASURES`` on the test set."""
        return precision_recall_f1(*self.counts(label).sum(axis=0))[measure]

    def labels(self) -> list[str]:
        """The types of the test set's entities."""
        return sorted({entity.label for gold in self._outputs[0] for entity in gold.entities})

    def learning_curve(self) -> dict[int, float]:
        """The validation F1, by the number of updates."""
        records = self._logged("valid")
        return {int(record["valid_num_updates"]): float(record["valid_f1"]) for record in records}

    def validation_f1(self) -> float:
        """The best in its log."""
        return max(self.learning_curve().values())

    def epoch_seconds(self) -> float:
        """The mean time of an update, times the updates of an epoch. A run may end within one."""
        seconds = sum(float(record["train_train_wall"]) for record in self._logged("train"))
        updates = int(self._logged("train")[-1]["train_num_updates"])
        return seconds / updates * int(re.findall(r"total_num_itrs = (\d+)", self._log)[0])


class Table:
    """Variants that share their data, scored on one test set. ``table[name]`` has seed 1."""

    def __init__(self, job: str, folder: Path, test: str, baseline: str, *others: str) -> None:
        def run(name: str, seed: int) -> Run:
            return Run(job, folder / "runs" / name / str(seed), folder / "tests" / f"{test}.jsonl")

        self.baseline, self.seeds = baseline, [run(baseline, seed) for seed in (1, 2, 3)]
        self.runs = {baseline: self.seeds[0]} | {name: run(name, 1) for name in others}

    def __getitem__(self, name: str) -> Run:
        return self.runs[name]

    def pooled_counts(self) -> Counts:
        """For each sentence, the sum of the counts of the baseline's seeds."""
        return np.sum([run.counts() for run in self.seeds], axis=0)

    def rows(self) -> dict[str, Run]:
        """Every run by its title, the baseline's seeds first."""
        seeds = {f"{self.baseline}, seed {n}": run for n, run in enumerate(self.seeds, 1)}
        return seeds | {name: run for name, run in self.runs.items() if name != self.baseline}
