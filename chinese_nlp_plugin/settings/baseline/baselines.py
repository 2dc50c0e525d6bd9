"""The baselines of one run: the one that a flag names, or that of each file's config."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from chinese_nlp_plugin.documents.opening import read_document
from chinese_nlp_plugin.engine.inputs import Input, ReadOptions
from chinese_nlp_plugin.engine.paths import STDIN_ARGUMENT, is_file
from chinese_nlp_plugin.engine.processed import Checked
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.proofreading.registry import ALL
from chinese_nlp_plugin.results import Correction
from chinese_nlp_plugin.settings.baseline.matching import Baseline
from chinese_nlp_plugin.settings.baseline.stored import read_baseline, write_baseline
from chinese_nlp_plugin.settings.resolving import Configs


class Baselines:
    """``named`` holds for all files, and an empty name stands for no baseline.

    A run that ``updates`` accepts every finding, and ``save`` then stores them.
    """

    def __init__(
        self, named: str | None, configs: Configs, options: ReadOptions, updates: bool = False
    ) -> None:
        self._named, self._configs, self._options, self._updates = named, configs, options, updates
        self._opened: dict[str, Baseline] = {}
        if named:
            self._open(named)

    def screened(self, files: Iterable[Input]) -> Iterator[Input]:
        """The files, less the baselines themselves. A bad one is refused before a model runs."""
        for file in files:
            if file.name != STDIN_ARGUMENT:
                self._of_file(file.name)
            if not self._opened or os.path.realpath(file.name) not in self._opened:
                yield file

    def only_new(self, checked: Checked) -> Checked:
        """The document without the findings that are accepted."""
        name = checked.document.name
        baseline = self._of_file(name) if is_file(name) else None
        if baseline is None:
            return checked
        new = baseline.only_new(checked)
        if self._updates:
            return replace(new, results=[Correction(c.text, c.text, ()) for c in new.results])
        return new

    def save(self, names: Sequence[str], checks: Collection[str] | None) -> None:
        """Store what was found in the named paths. ``checks`` are those that a flag has chosen."""

        def is_run(rule: str) -> bool:
            check, has_a_check, _ = rule.partition("/")
            return checks is None or ALL in checks or check in checks or not has_a_check

        walked = [Path(os.path.realpath(name)) for name in names if os.path.isdir(name)]
        for path, baseline in self._opened.items():
            files = baseline.updated(walked, is_run)
            if not files or files != baseline.stored:
                write_baseline(path, files)

    def _of_file(self, name: str) -> Baseline | None:
        config, path = self._configs.of_file(name), self._named
        if path is None and config.path and config.baseline:
            path = os.path.join(config.path.parent, config.baseline)
        if not path and self._updates:
            raise InputError("--update-baseline needs --baseline, or baseline in a config", name)
        return self._open(path) if path else None

    def _open(self, path: str) -> Baseline:
        real = os.path.realpath(path)
        if real not in self._opened:
            is_there = os.path.exists(real)
            if not is_there and not self._updates:
                raise InputError("there is no such baseline; --update-baseline makes it", path)
            if not os.path.isdir(os.path.dirname(real)):
                raise InputError("there is no such folder", path)
            stored = read_baseline(path) if is_there else {}
            self._opened[real] = Baseline(Path(real).parent, stored, self._prose_of)
        return self._opened[real]

    def _prose_of(self, name: str) -> list[str]:
        format = self._options.named(name).format
        document = read_document(name, self._options.encoding, format=format)
        return [passage.text for passage in document.passages]
