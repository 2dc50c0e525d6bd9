"""The settings that hold for each file of a run: its project's, and over them the flags."""

from __future__ import annotations

import os
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from chinese_nlp_plugin.project.config import Config, find_config, read_config

if TYPE_CHECKING:
    from chinese_nlp_plugin.corrector import Corrector


class Settings:
    """``fixed`` holds for every file. Without it, each file has the nearest config above it."""

    def __init__(self, flags: Config, fixed: Config | None = None) -> None:
        self._flags, self._fixed = flags, fixed
        self._find = lru_cache(maxsize=64)(find_config)
        self._configs: dict[Path | None, Config] = {None: Config()}
        self._correctors: dict[Path | None, Corrector] = {}

    def config_of(self, name: str) -> Config:
        """The config that holds for a file, or for a folder as an entry of its parent."""
        if self._fixed:
            return self._fixed
        path = self._find(os.path.dirname(os.path.abspath(name)))
        if path and path not in self._configs:
            self._configs[path] = read_config(path)
        return self._configs[path]

    def corrector_of(self, name: str, loaded: Corrector) -> Corrector:
        """The ``loaded`` corrector with the settings of a file."""
        config = self.config_of(name)
        if config.path not in self._correctors:
            self._correctors[config.path] = _overridden(config, self._flags).apply_to(loaded)
        return self._correctors[config.path]


def _overridden(config: Config, flags: Config) -> Config:
    """Flags win. Their words and rules are added to the config's."""
    least = config.min_confidence if flags.min_confidence is None else flags.min_confidence
    return replace(
        config,
        checks=flags.checks or config.checks,
        min_confidence=least,
        protect=config.protect + flags.protect,
        rules={**config.rules, **flags.rules},
    )
