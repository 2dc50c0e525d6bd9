"""Whether a difference between two runs bears a claim out."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from runs import Table

from chinese_nlp_plugin.metrics.f1 import paired_bootstrap


@dataclass(frozen=True)
class Difference:
    """One figure less another, with what chance alone does to it."""

    value: float
    spread: float  # The highest figure of the baseline's seeds, less the lowest.
    interval: tuple[float, float] | None = None  # Over test sentences, so a time has none.

    def without_spread(self) -> Difference:
        """The same difference, for two figures that no seed lies between."""
        return replace(self, spread=0.0)

    def verdict(self, claimed: int) -> str:
        """``claimed`` is the sign that the claim gives the difference."""
        spans_zero = self.interval is not None and self.interval[0] <= 0 <= self.interval[1]
        if abs(self.value) <= self.spread or spans_zero:
            return "within the noise"
        return "held" if self.value * claimed > 0 else "failed"


def in_score(table: Table, name: str, other: str, measure: str = "f1") -> Difference:
    """A variant's score less another's."""
    test = paired_bootstrap(table[name].counts(), table[other].counts(), measure=measure)
    spread = np.ptp([run.score(measure) for run in table.seeds])
    return Difference(test["difference"], float(spread), tuple(test["interval"]))


def over_seeds(ours: Table, theirs: Table, measure: str) -> Difference:
    """One baseline's score less another's, each with its seeds pooled. The wider spread counts."""
    test = paired_bootstrap(ours.pooled_counts(), theirs.pooled_counts(), measure=measure)
    spread = max(np.ptp([run.score(measure) for run in table.seeds]) for table in (ours, theirs))
    return Difference(test["difference"], float(spread), tuple(test["interval"]))


def in_time(table: Table, name: str, other: str) -> Difference:
    """A variant's seconds for an epoch less another's."""
    spread = np.ptp([run.epoch_seconds() for run in table.seeds])
    return Difference(table[name].epoch_seconds() - table[other].epoch_seconds(), float(spread))


def between_types(table: Table, name: str, label: str, other: str) -> Difference:
    """A variant's F1 on one type of entity, less that on another."""
    test = paired_bootstrap(table[name].counts(label), table[name].counts(other))
    spread = np.ptp([run.score(label=label) - run.score(label=other) for run in table.seeds])
    return Difference(test["difference"], float(spread), tuple(test["interval"]))
