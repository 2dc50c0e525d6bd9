"""The page of results: how far each run got, its scores, and the differences between runs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from model_run import ModelRun

from chinese_nlp_plugin.corpora.formats import predictions
from chinese_nlp_plugin.corpora.records import Report
from chinese_nlp_plugin.metrics import entities, spelling
from chinese_nlp_plugin.metrics.f1 import Counts, paired_bootstrap, precision_recall_f1
from chinese_nlp_plugin.storage.model_folder import SPELLING

MEASURES = {"precision": "Precision", "recall": "Recall", "f1": "F1"}


def sentence_counts(job: str, gold: str, run: ModelRun) -> Counts:
    files = gold, str(run.test_output), None, Report()
    if job == SPELLING:
        return spelling.sentence_counts(*predictions.read_spelling(*files))
    return entities.sentence_counts(*predictions.read_entities(*files))


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def _header(*titles: str) -> str:
    return f"{_row(*titles)}\n{'|---' * len(titles)}|"


def scores(runs: Sequence[ModelRun], counts: dict[str, Counts], updates: int) -> Iterator[str]:
    yield _header("Model", "Updates", "Minutes", "Last validation F1", *MEASURES.values())
    for run in runs:
        done, figures = run.progress(), [""] * (1 + len(MEASURES))
        if run.name in counts:
            test = precision_recall_f1(*counts[run.name].sum(axis=0))
            figures = [f"{figure:.2f}" for figure in (done.validation_f1, *map(test.get, MEASURES))]
        yield _row(
            run.name, f"{done.updates:,} of {updates:,}", f"{done.seconds / 60:.1f}", *figures
        )


def differences(counts: dict[str, Counts]) -> Iterator[str]:
    yield _header("Difference", *MEASURES.values())
    for earlier, later in combinations(counts, 2):
        tests = (paired_bootstrap(counts[later], counts[earlier], measure=m) for m in MEASURES)
        cells = (
            "{:+.2f} ({:+.2f} to {:+.2f})".format(t["difference"], *t["interval"]) for t in tests
        )
        yield _row(f"{later} less {earlier}", *cells)


def lines(runs: Sequence[ModelRun], counts: dict[str, Counts], updates: int) -> Iterator[str]:
    """``counts`` has each run that has made an update."""
    yield from scores(runs, counts, updates)
    reached = {run.progress().updates for run in runs}
    if min(reached) < updates:
        yield "\n**Not finished.** Run the same command again to go on."
    if len(reached) > 1:
        yield "\nThe runs have unequal updates, so they are not compared."
    elif len(counts) > 1:
        yield "\nEach model has one seed. A 95% interval is a paired bootstrap's, over sentences.\n"
        yield from differences(counts)
