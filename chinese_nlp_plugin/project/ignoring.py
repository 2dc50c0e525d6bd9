"""Which paths a project leaves out: those in .gitignore, and those in the config's ``exclude``."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from pathspec import GitIgnoreSpec

from chinese_nlp_plugin.files import StrPath
from chinese_nlp_plugin.project.config import Config


@dataclass(frozen=True)
class Patterns:
    """Patterns of gitignore, which count from ``folder``."""

    folder: Path
    spec: GitIgnoreSpec

    def verdict(self, path: Path, is_folder: bool) -> bool | None:
        """True if the patterns leave the path out, False if they take it back in, else None."""
        relative = path.relative_to(self.folder).as_posix()
        return self.spec.check_file(relative + "/" if is_folder else relative).include


@lru_cache(maxsize=64)
def _compile(lines: tuple[str, ...]) -> GitIgnoreSpec:
    return GitIgnoreSpec.from_lines(lines)


def _valid(lines: Iterable[str]) -> tuple[str, ...]:
    """Git passes over a malformed pattern, where pathspec refuses the whole file."""
    valid = []
    for line in lines:
        with suppress(ValueError):
            GitIgnoreSpec.from_lines([line])
            valid.append(line)
    return tuple(valid)


def read_patterns(folder: Path, name: str = ".gitignore") -> list[Patterns]:
    """The patterns of one file in ``folder``, or an empty list if there is no such file."""
    try:
        text = (folder / name).read_text(encoding="utf-8-sig", errors="surrogateescape")
    except OSError:
        return []
    return [Patterns(folder, _compile(_valid(text.split("\n"))))]


def repository_of(folder: Path) -> Path | None:
    """The top of the git repository that holds an absolute path."""
    return next((top for top in (folder, *folder.parents) if os.path.exists(top / ".git")), None)


def patterns_above(folder: Path) -> list[Patterns]:
    """The patterns that git applies to ``folder`` from outside it, the outermost first."""
    top = repository_of(folder)
    if top is None:
        return []
    found = read_patterns(top, ".git/info/exclude")
    for parent in reversed(folder.parents):
        if parent.is_relative_to(top):
            found += read_patterns(parent)
    return found


def is_ignored(path: Path, is_folder: bool, patterns: Sequence[Patterns]) -> bool:
    """Whether git ignores the path. The innermost file that speaks of it decides."""
    for each in reversed(patterns):
        verdict = each.verdict(path, is_folder)
        if verdict is not None:
            return verdict
    return False


def is_excluded(path: StrPath, config: Config, is_folder: bool = False) -> bool:
    """Whether ``exclude`` leaves the path out.

    Patterns count from the config's folder. For a path outside it, as ``--config`` allows, they
    count from the working folder, or else from the root.
    """
    if not config.exclude or config.path is None:
        return False
    place = Path(os.path.abspath(path))
    for folder in (config.path.parent, Path.cwd(), Path(place.anchor)):
        if place.is_relative_to(folder):
            patterns = Patterns(folder, _compile(config.exclude))
            return place != folder and bool(patterns.verdict(place, is_folder))
    return False
