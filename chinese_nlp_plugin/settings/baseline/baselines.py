"""The baselines of one run: the one that a flag names, or that of each file's config."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from chinese_nlp_plugin.documents.opening import read_document
from chinese_nlp_plugin.engine.diagnostics import Diagnostic
from chinese_nlp_plugin.engine.inputs import Input, ReadOptions
from chinese_nlp_plugin.engine.paths import STDIN_ARGUMENT, is_file
from chinese_nlp_plugin.engine.processed import Checked, keeping
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.proofreading.registry import ALL
from chinese_nlp_plugin.settings.baseline.entries import entries_of
from chinese_nlp_plugin.settings.baseline.matching import Baseline, name_in
from chinese_nlp_plugin.settings.baseline.stored import Entries, read_baseline, update_baseline
from chinese_nlp_plugin.settings.config import name_baseline
from chinese_nlp_plugin.settings.protecting import config_to_extend
from chinese_nlp_plugin.settings.resolving import Configs

DEFAULT_NAME = ".chinese-nlp-baseline.json"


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
        """Yield the files, less the baselines. A bad baseline is refused before a model runs."""
        for file in files:
            if file.name != STDIN_ARGUMENT:
                self._of_file(file.name)
            if not self._opened or os.path.realpath(file.name) not in self._opened:
                yield file

    def only_new(self, checked: Checked) -> Checked:
        """Return the document without the findings that are accepted."""
        name = checked.document.name
        baseline = self._of_file(name) if is_file(name) else None
        if baseline is None:
            return checked
        new = baseline.only_new(checked)
        return keeping(new, lambda *_: False) if self._updates else new

    def can_accept(self, name: str) -> bool:
        """Return whether ``accept`` has a baseline for this file, or may make one."""
        return is_file(name) and self._named != ""

    def accept(self, name: str, diagnostics: Sequence[Diagnostic]) -> Path:
        """Add some findings of a file to its baseline, and return its path.

        If the file has none, one is made beside its config, and named there.
        """
        config, path = config_to_extend(name, self._configs.of_file(name)), self._path_of(name)
        real = Path(os.path.realpath(path or config.with_name(DEFAULT_NAME)))
        key = name_in(real.parent, name)
        new = Entries(e for each in diagnostics for e in entries_of(each.passage.text, each.edit))
        update_baseline(str(real), lambda files: files | {key: files.get(key, Entries()) + new})
        if not path:
            name_baseline(config, DEFAULT_NAME)
        return real

    def save(self, names: Sequence[str], checks: Collection[str] | None) -> None:
        """Store what was found in the named paths. ``checks`` are those that a flag has chosen."""

        def is_run(rule: str) -> bool:
            check, has_a_check, _ = rule.partition("/")
            return checks is None or ALL in checks or check in checks or not has_a_check

        walked = [Path(os.path.realpath(name)) for name in names if os.path.isdir(name)]
        for path, baseline in self._opened.items():
            update_baseline(path, partial(baseline.updated, walked=walked, is_run=is_run))

    def _path_of(self, name: str) -> str | None:
        config = self._configs.of_file(name)
        if self._named is None and config.path and config.baseline:
            return os.path.join(config.path.parent, config.baseline)
        return self._named

    def _of_file(self, name: str) -> Baseline | None:
        path = self._path_of(name)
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
