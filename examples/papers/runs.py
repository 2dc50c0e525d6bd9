"""The runs in TABLE/runs/NAME/SEED, and the differences between them.

`runs.py RUN SECONDS` prints the --stop-time-hours that lets a run train for that much longer.
"""

from __future__ import annotations

import json
import re
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from chinese_nlp_plugin.corpora.formats import predictions
from chinese_nlp_plugin.corpora.records import Report
from chinese_nlp_plugin.metrics import entities, spelling
from chinese_nlp_plugin.metrics.f1 import Counts, paired_bootstrap, precision_recall_f1

MEASURES = ("precision", "recall", "f1")


@dataclass(frozen=True)
class Run:
    """One trained model, and its output on one test set."""

    folder: Path
    test: Path
    is_spelling: bool

    @cached_property
    def outputs(self) -> tuple[Any, Any]:
        """The gold sentences, and the model's."""
        read = predictions.read_spelling if self.is_spelling else predictions.read_entities
        return read(str(self.test), str(self.folder / self.test.name), None, Report())

    @cached_property
    def _log(self) -> str:
        return (self.folder / "checkpoints" / "train.log").read_text(encoding="utf-8")

    def _logged(self, logger: str) -> list[dict[str, str]]:
        return list(map(json.loads, re.findall(rf"\| {logger} \| (\{{.*\}})", self._log)))

    def counts(self, label: str | None = None) -> Counts:
        """Count each sentence's right, predicted and gold answers, for one entity type or all."""
        if self.is_spelling:
            return spelling.sentence_counts(*self.outputs)
        return entities.sentence_counts(*self.outputs, label)

    def score(self, measure: str = "f1", label: str | None = None) -> float:
        return precision_recall_f1(*self.counts(label).sum(axis=0))[measure]

    def learning_curve(self) -> dict[int, float]:
        """Return the validation F1 by the number of updates."""
        records = self._logged("valid")
        return {int(record["valid_num_updates"]): float(record["valid_f1"]) for record in records}

    def validation_f1(self) -> float:
        return max(self.learning_curve().values())

    def epoch_seconds(self) -> float:
        """Return the mean time of an update, times the updates of an epoch."""
        seconds = sum(float(record["train_train_wall"]) for record in self._logged("train"))
        updates = int(self._logged("train")[-1]["train_num_updates"])
        return seconds / updates * int(re.findall(r"total_num_itrs = (\d+)", self._log)[0])


class Difference(NamedTuple):
    """One figure less another, and how far chance alone could move it."""

    value: float
    spread: float  # The highest figure of the baseline's seeds, less the lowest.
    interval: tuple[float, float] | None = None  # Over test sentences, so a time has none.

    @classmethod
    def of(cls, ours: Counts, theirs: Counts, spread: float, measure: str = "f1") -> Difference:
        test = paired_bootstrap(ours, theirs, measure=measure)
        return cls(test["difference"], spread, tuple(test["interval"]))

    def verdict(self, claimed: int) -> str:
        """Judge a claim that the difference has the sign of ``claimed``."""
        spans_zero = self.interval is not None and self.interval[0] <= 0 <= self.interval[1]
        if abs(self.value) <= self.spread or spans_zero:
            return "within the noise"
        return "held" if self.value * claimed > 0 else "failed"


class Table:
    """The finished runs of these names, on one test set. The first name is the baseline."""

    def __init__(self, folder: Path, test: str, *names: str) -> None:
        gold, updates = folder / "tests" / f"{test}.jsonl", (folder / "updates").read_text()
        self.seeds: dict[str, list[Run]] = {}
        for name in names:
            for marker in sorted((folder / "runs" / name).glob("*/finished")):
                if marker.read_text() == updates:
                    run = Run(marker.parent, gold, is_spelling=folder.name == "spelling")
                    self.seeds.setdefault(name, []).append(run)
        self.baseline = next(iter(self.seeds))

    def __getitem__(self, name: str) -> Run:
        """Return the run with the first seed."""
        return self.seeds[name][0]

    def best(self) -> str:
        return max(self.seeds, key=lambda name: self[name].validation_f1())

    def rows(self) -> dict[str, Run]:
        """Return every run by its title."""
        return {
            f"{name}, seed {run.folder.name}" if len(runs) > 1 else name: run
            for name, runs in self.seeds.items()
            for run in runs
        }

    def pooled_counts(self, name: str) -> Counts:
        return np.sum([run.counts() for run in self.seeds[name]], axis=0)

    def _spread(self, name: str, measure: str) -> float:
        return float(np.ptp([run.score(measure) for run in self.seeds[name]]))

    def difference(self, name: str, other: str, measure: str = "f1") -> Difference:
        """Compare two rows' first seeds, in one of the ``MEASURES`` or in "seconds" an epoch."""
        if measure == "seconds":
            spread = np.ptp([run.epoch_seconds() for run in self.seeds[self.baseline]])
            return Difference(self[name].epoch_seconds() - self[other].epoch_seconds(), spread)
        spread = self._spread(self.baseline, measure)
        return Difference.of(self[name].counts(), self[other].counts(), spread, measure)

    def pooled_difference(self, name: str, other: str, measure: str) -> Difference:
        """Compare two rows with the seeds of each pooled. The wider spread counts."""
        spread = max(self._spread(name, measure), self._spread(other, measure))
        return Difference.of(self.pooled_counts(name), self.pooled_counts(other), spread, measure)

    def type_difference(self, name: str, label: str, other: str) -> Difference:
        """Compare one row's F1 on two types of entity."""
        baseline = self.seeds[self.baseline]
        gaps = [run.score("f1", label) - run.score("f1", other) for run in baseline]
        return Difference.of(self[name].counts(label), self[name].counts(other), np.ptp(gaps))


if __name__ == "__main__":
    last, seconds = Path(sys.argv[1], "checkpoints", "checkpoint_last.pt"), float(sys.argv[2])
    if last.exists():  # fairseq counts the time of earlier calls too.
        from chinese_nlp_plugin.checkpoints.files import read_checkpoint

        seconds += read_checkpoint(last)["extra_state"]["previous_training_time"]
    print(seconds / 3600)
