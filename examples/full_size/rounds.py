"""Training several models to the same number of updates, before a deadline.

They train in rounds, and a round ends when all have reached its target. The first round is short,
and each later one is as long as fits at the speed of the one before it.
"""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from model_run import ModelRun

FIRST_ROUND = 200  # Updates. No shorter round is worth starting the processes for.
SCORING_ROUNDS = 2  # Scoring is left so many times the seconds of the first round.
MARGIN = 0.85  # The share of the time left that a round plans for, since speeds vary.


def side_by_side(runs: Sequence[ModelRun], jobs: int, work: Callable[[ModelRun], None]) -> None:
    """A model of this size keeps a GPU waiting for Python, so several share it."""
    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(work, runs))


def train_in_rounds(runs: Sequence[ModelRun], jobs: int, updates: int, deadline: float) -> None:
    """``deadline`` is a Unix time, or infinity. A round that would pass it is stopped there."""

    def timed_round(target: int) -> float:
        print(f"Training to update {target:,} of {updates:,}", flush=True)
        began = time.time()
        side_by_side(runs, jobs, lambda run: run.train(target, deadline - time.time()))
        return time.time() - began

    if deadline == math.inf:
        timed_round(updates)
        return
    length, first_seconds = FIRST_ROUND, None
    while length >= FIRST_ROUND and time.time() < deadline:
        reached = [run.progress().updates for run in runs]
        behind, ahead = min(reached), max(reached)
        if behind >= updates:
            return
        # After an interruption, those that are behind catch up first.
        target = min(behind + length, ahead if behind < ahead else updates, updates)
        seconds = timed_round(target)
        if first_seconds is None:
            first_seconds = seconds
            deadline -= SCORING_ROUNDS * first_seconds
        left = deadline - time.time()
        usable = min(MARGIN * left, left - first_seconds)  # Starting takes less than that round.
        length = int(usable / seconds * (target - behind))
        if target == ahead and usable > 0:
            length = FIRST_ROUND  # Only some have trained, so the speed of all is still unknown.
