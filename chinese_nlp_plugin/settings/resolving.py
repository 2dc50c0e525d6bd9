"""The one resolver of settings: a project's config, and over it the user's words and flags."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from functools import cache, lru_cache, reduce
from pathlib import Path
from typing import TYPE_CHECKING

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.settings.config import Config, current_config, find_config

if TYPE_CHECKING:
    from chinese_nlp_plugin.proofreading.pipeline import Pipeline


class Configs:
    """Finds each file's config: the one at ``path``, or else the nearest one above the file.

    With ``is_live``, as in a server, it sees a config change or appear. Otherwise it looks once.
    """

    def __init__(self, path: Path | None = None, is_live: bool = False) -> None:
        self.path = path
        self.in_folder = self._look_up if is_live else lru_cache(maxsize=64)(self._look_up)
        current_config(path)  # A bad one is refused before any work.

    def _look_up(self, folder: str | None) -> Config:
        return current_config(self.path or (find_config(folder) if folder else None))

    def of_file(self, name: str) -> Config:
        """Return the config that holds for a file, or for a folder as an entry of its parent."""
        return self.in_folder(os.path.dirname(os.path.abspath(name)))


class Pipelines:
    """Makes pipelines that share one set of models, and keeps the latest. Threads may share it.

    ``load`` is called on first use, and the network is loaded only when a check needs it.
    """

    def __init__(self, load: Callable[[], Pipeline]) -> None:
        self._load, self._loading = cache(load), threading.Lock()
        self.get = lru_cache(maxsize=32)(self._make)

    def _make(self, config: Config, *overrides: Config) -> Pipeline:
        """Return the pipeline of a config. Each of ``overrides`` wins over those before it."""
        with self._loading:
            pipeline = self._load()
        if config.checks and not any(each.checks for each in overrides):
            try:
                pipeline.checks_named(config.checks)
            except InputError as error:  # A check that this model cannot do.
                raise InputError(error.cause, config.path, code=error.code) from None
        return reduce(Config.overridden_by, overrides, config).apply_to(pipeline)
