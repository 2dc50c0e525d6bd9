"""From the paths that a user names to the files that are to be checked."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from chinese_nlp_plugin.documents.opening import format_of, is_plain
from chinese_nlp_plugin.files import is_among
from chinese_nlp_plugin.project import ignoring
from chinese_nlp_plugin.project.ignoring import Patterns
from chinese_nlp_plugin.project.settings import Settings
from chinese_nlp_plugin.reports.summary import Summary

_HIDDEN = (".", "~$")  # Word keeps a lock file, ~$report.docx, beside a document that is open.


def without_repeats(names: Iterable[str]) -> list[str]:
    """The names, less those that lead to the same place as an earlier one."""
    by_place: dict[str, str] = {}
    for name in names:
        by_place.setdefault(os.path.realpath(name), name)
    return list(by_place.values())


class Walk:
    """Each named file, and each document in a named folder, once and in order of name.

    ``exclude`` holds for all. Within a folder, so does .gitignore, and hidden files and symbolic
    links are left out, as are ``outputs``: the files that this run writes its results to.
    """

    def __init__(
        self,
        names: Sequence[str],
        settings: Settings,
        summary: Summary,
        outputs: Sequence[os.stat_result] = (),
    ) -> None:
        self._names = without_repeats(names)
        self._named_places = {os.path.realpath(name) for name in self._names}
        self._settings, self._summary, self._outputs = settings, summary, outputs

    def __iter__(self) -> Iterator[str]:
        for name in self._names:
            is_folder = os.path.isdir(name)
            if self._is_excluded(name, is_folder):
                self._summary.pass_over(f"{name}: left out by the setting exclude")
            elif is_folder:
                place = Path(os.path.abspath(name))
                patterns = ignoring.patterns_above(place)
                if ignoring.is_ignored(place, True, patterns):  # But it has been asked for.
                    patterns = []
                yield from self._folder(name, patterns)
            else:
                yield name

    def _folder(self, folder: str, patterns: list[Patterns]) -> Iterator[str]:
        place, real_place = Path(os.path.abspath(folder)), os.path.realpath(folder)
        patterns = patterns + ignoring.read_patterns(place)
        try:
            children = sorted(os.listdir(folder))
        except OSError as error:
            self._summary.fail(f"{folder}: {error.strerror}")
            return
        for child in children:
            name = os.path.join(folder, child).removeprefix(os.curdir + os.sep)
            is_folder = os.path.isdir(name)
            if (
                child.startswith(_HIDDEN)
                or os.path.islink(name)
                or os.path.join(real_place, child) in self._named_places
                or ignoring.is_ignored(place / child, is_folder, patterns)
                or self._is_excluded(name, is_folder)
            ):
                continue
            if is_folder:
                yield from self._folder(name, patterns)
            elif self._is_document(name):
                yield name

    def _is_excluded(self, name: str, is_folder: bool) -> bool:
        return ignoring.is_excluded(name, self._settings.config_of(name), is_folder)

    def _is_document(self, name: str) -> bool:
        """Whether to check a file that was found in a folder. The summary hears of the others."""
        if format_of(name) is None:
            if is_plain(name):
                self._summary.other_files += 1
            else:
                self._summary.pass_over(f"{name}: not checked; save it as .docx")
            return False
        if os.path.exists(name) and not os.path.isfile(name):  # A pipe, which might never end.
            return False
        return not is_among(name, self._outputs)
