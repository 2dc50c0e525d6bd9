"""Which paths a project takes: by .gitignore, and by the config's ``exclude`` and ``include``."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from pathspec import GitIgnoreSpec

from chinese_nlp_plugin.files import StrPath
from chinese_nlp_plugin.settings.config import Config


class _Pattern:
    """One line of gitignore, matched against a path itself.

    pathspec also matches all that lies below a matching folder, so that ``!*/`` would take back
    every file. Git asks about each folder on the way down, and so do we.
    """

    def __init__(self, line: str) -> None:
        line = line if line.endswith("\\ ") else line.rstrip(" ")
        self.leaves_out = not line.startswith("!")
        self._only_folders = line.endswith("/")
        glob = line.removeprefix("!").removesuffix("/")
        self._is_anchored = "/" in glob
        self._depth = None if "**" in glob else glob.removeprefix("/").count("/") + 1
        self._spec = GitIgnoreSpec.from_lines([glob])

    def matches(self, parts: Sequence[str], is_folder: bool) -> bool:
        if self._only_folders and not is_folder:
            return False
        if not self._is_anchored:
            return self._spec.match_file(parts[-1])
        return self._depth in (None, len(parts)) and self._spec.match_file("/".join(parts))


@lru_cache(maxsize=64)
def _compile(lines: tuple[str, ...]) -> list[_Pattern]:
    patterns = []
    for line in lines:
        with suppress(ValueError):  # Git passes over a malformed pattern.
            if line and not line.startswith("#"):
                patterns.append(_Pattern(line))
    return patterns


@dataclass(frozen=True)
class Patterns:
    """Lines of gitignore, which count from ``folder``."""

    folder: Path
    lines: tuple[str, ...]

    def verdict(self, path: Path, is_folder: bool) -> bool | None:
        """Return True if the lines leave the path out, False if they take it back, else None."""
        parts = path.parts[len(self.folder.parts) :]
        for pattern in reversed(_compile(self.lines)):
            if parts and pattern.matches(parts, is_folder):
                return pattern.leaves_out
        return None


def read_patterns(folder: Path, name: str = ".gitignore") -> list[Patterns]:
    """Return the patterns of one file in ``folder``, or an empty list if there is no such file."""
    try:
        text = (folder / name).read_text(encoding="utf-8-sig", errors="surrogateescape")
    except OSError:
        return []
    return [Patterns(folder, tuple(text.split("\n")))]


def repository_of(folder: Path) -> Path | None:
    """Return the top of the git repository that holds an absolute path."""
    return next((top for top in (folder, *folder.parents) if os.path.exists(top / ".git")), None)


def patterns_above(folder: Path) -> list[Patterns]:
    """Return the patterns that git applies to ``folder`` from outside it, the outermost first."""
    top = repository_of(folder)
    if top is None:
        return []
    found = read_patterns(top, ".git/info/exclude")
    for parent in reversed(folder.parents):
        if parent.is_relative_to(top):
            found += read_patterns(parent)
    return found


def is_ignored(path: Path, is_folder: bool, patterns: Sequence[Patterns]) -> bool:
    """Return whether git ignores the path. The innermost file that speaks of it decides."""
    for each in reversed(patterns):
        verdict = each.verdict(path, is_folder)
        if verdict is not None:
            return verdict
    return False


def is_excluded(path: StrPath, config: Config, is_folder: bool = False) -> bool:
    """Return whether ``exclude`` leaves the path out."""
    return _is_listed(path, config.exclude, config, is_folder)


def is_included(path: StrPath, config: Config) -> bool:
    """Return whether ``include`` asks for a file."""
    return _is_listed(path, config.include, config, is_folder=False)


def _is_listed(path: StrPath, lines: tuple[str, ...], config: Config, is_folder: bool) -> bool:
    """Return whether patterns of the config match the path, or a folder above it.

    Patterns count from the config's folder. For a path outside it, as ``--config`` allows, they
    count from the working folder, or else from the root.
    """
    if not lines or config.path is None:
        return False
    place = Path(os.path.abspath(path))
    for folder in (config.path.parent, Path.cwd(), Path(place.anchor)):
        if place.is_relative_to(folder):
            patterns = Patterns(folder, lines)
            above = any(patterns.verdict(parent, is_folder=True) for parent in place.parents)
            return above or bool(patterns.verdict(place, is_folder))
    return False
