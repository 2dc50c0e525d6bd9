"""The plan of rounds, for simulated runs on a simulated clock."""

import math
from types import SimpleNamespace

import pytest

START_UP = 30


class Run:
    def __init__(self, clock, speed, updates):
        self.clock, self.speed, self.updates, self.starts = clock, speed, updates, 0

    def progress(self):
        return self

    def train(self, updates, seconds):
        if self.updates < updates and seconds > 0:
            made = int(min(updates - self.updates, seconds * self.speed))
            self.updates, self.starts = self.updates + made, self.starts + 1
            self.clock.ends.append(self.clock.now + START_UP + made / self.speed)


@pytest.fixture
def train(module, monkeypatch):
    rounds, clock = module("rounds"), SimpleNamespace(now=0, ends=[0])

    def at_once(runs, jobs, work):
        for run in runs:
            work(run)
        clock.now = max(clock.ends)

    monkeypatch.setattr(rounds, "time", SimpleNamespace(time=lambda: clock.now))
    monkeypatch.setattr(rounds, "side_by_side", at_once)

    def call(reached, updates, deadline):
        runs = [Run(clock, *run) for run in zip((20, 12, 10), reached, strict=True)]
        rounds.train_in_rounds(runs, len(runs), updates, deadline)
        return runs, clock.now

    return call


@pytest.mark.parametrize("reached", [(0, 0, 0), (0, 700, 700), (1400, 1400, 1390), (900, 900, 0)])
@pytest.mark.parametrize("deadline", [540, 1800])
def test_runs_of_unequal_speed_end_level_in_time_to_be_scored(train, reached, deadline):
    runs, now = train(reached, 45_000, deadline)
    assert len({run.updates for run in runs}) == 1
    assert now <= deadline - 2 * START_UP
    slowest_trained_for = (runs[2].updates - reached[2]) / runs[2].speed
    assert slowest_trained_for > deadline / 3


@pytest.mark.parametrize(("deadline", "starts"), [(math.inf, 1), (3600, 2)])
def test_with_time_to_spare_all_stop_at_the_last_update(train, deadline, starts):
    runs, _ = train((0, 0, 0), 2500, deadline)
    assert [(run.updates, run.starts) for run in runs] == [(2500, starts)] * 3


def test_nothing_starts_after_the_deadline(train):
    runs, now = train((5, 5, 5), 2500, deadline=0)
    assert [run.updates for run in runs] == [5, 5, 5] and now == 0
