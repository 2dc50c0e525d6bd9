"""What the files of a run have in common, such as how most of them spell a word."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import chain, islice
from typing import Any

from chinese_nlp_plugin.documents.table import TEXT
from chinese_nlp_plugin.engine.inputs import Input, Reader, ReadOptions, is_pipe
from chinese_nlp_plugin.engine.summary import Summary
from chinese_nlp_plugin.proofreading.contract import Check
from chinese_nlp_plugin.proofreading.pipeline import Pipeline

# These are mostly prose, and slow to parse twice. Their words are counted as in plain text.
_COUNTED_AS_TEXT = "markdown", "mdx", "rst", "latex"


def _to_count(file: Input) -> Input:
    return file._replace(format=TEXT) if file.format.name in _COUNTED_AS_TEXT else file


class Tallies:
    """Reads the ``files`` ahead, one at a time, for a check that has a ``tally``."""

    def __init__(self, files: Callable[[], Iterable[Input]], options: ReadOptions) -> None:
        self._files, self._options = files, options
        self._with_tally = cache(self._add_tally)
        self.given_to = lru_cache(maxsize=32)(self._give_to)

    def _give_to(self, pipeline: Pipeline) -> Pipeline:
        """Return the pipeline with checks whose surveys know the tally of the whole run."""
        return replace(pipeline, checks=tuple(map(self._with_tally, pipeline.checks)))

    def _add_tally(self, check: Check) -> Check:
        if not (check.tally and check.survey):
            return check
        files = (_to_count(file) for file in self._files() if not is_pipe(file.name))
        first_two = list(islice(files, 2))
        if len(first_two) < 2:
            return check
        tally = Counter[Any]()
        for block in Reader(self._options, Summary()).blocks(chain(first_two, files)):
            tally.update(check.tally([passage.text for passage in block.document.passages]))
        return replace(check, survey=partial(check.survey, tally=tally))
