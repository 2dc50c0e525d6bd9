"""From the paths that a user names to the files that are to be checked."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from chinese_nlp_plugin.documents.opening import suffix_of
from chinese_nlp_plugin.documents.table import BY_SUFFIX, SAVE_AS, Format
from chinese_nlp_plugin.engine.inputs import Input, ReadOptions
from chinese_nlp_plugin.engine.paths import LOCK_FILE
from chinese_nlp_plugin.engine.summary import Summary
from chinese_nlp_plugin.files import is_among
from chinese_nlp_plugin.settings import ignoring
from chinese_nlp_plugin.settings.ignoring import Patterns
from chinese_nlp_plugin.settings.resolving import Configs

_HIDDEN = (".", LOCK_FILE)


def without_repeats(names: Iterable[str]) -> list[str]:
    """Return the names, less those that lead to the same place as an earlier one."""
    by_place: dict[str, str] = {}
    for name in names:
        by_place.setdefault(os.path.realpath(name), name)
    return list(by_place.values())


class Walk:
    """Yields each named file, and each document in a named folder, once and in order of name.

    ``exclude`` holds for all. Within a folder, so does .gitignore, and hidden files and symbolic
    links are left out, as are ``outputs``: the files that this run writes its results to. So are
    data files, unless ``include`` asks for them.
    """

    def __init__(
        self,
        names: Sequence[str],
        options: ReadOptions,
        configs: Configs,
        summary: Summary,
        outputs: Sequence[os.stat_result] = (),
    ) -> None:
        self._names, self._options = without_repeats(names), options
        self._named_places = {os.path.realpath(name) for name in self._names}
        self._configs, self._summary, self._outputs = configs, summary, outputs

    def __iter__(self) -> Iterator[Input]:
        for name in self._names:
            is_folder = os.path.isdir(name)
            if self._is_excluded(name, is_folder):
                self._summary.passed_over.append(f"{name}: left out by the setting exclude")
            elif is_folder:
                place = Path(os.path.abspath(name))
                patterns = ignoring.patterns_above(place)
                if ignoring.is_ignored(place, True, patterns):  # But it has been asked for.
                    patterns = []
                yield from self._folder(name, patterns)
            elif not self._is_data_from_a_tool(file := self._options.named(name)):
                yield file
            elif format := self._format_of(name):
                yield Input(name, format)

    def _is_data_from_a_tool(self, file: Input) -> bool:
        """Return whether a tool has named this data file, which then counts as found."""
        return self._options.named_by_tool and file.format.is_data and not self._options.format

    def _folder(self, folder: str, patterns: list[Patterns]) -> Iterator[Input]:
        place, real_place = Path(os.path.abspath(folder)), os.path.realpath(folder)
        patterns = patterns + ignoring.read_patterns(place)
        try:
            children = sorted(os.listdir(folder))
        except OSError as error:
            self._summary.note(error)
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
            elif (format := self._format_of(name)) and self._is_input(name):
                yield Input(name, format, is_found=True)

    def _is_excluded(self, name: str, is_folder: bool) -> bool:
        return ignoring.is_excluded(name, self._configs.of_file(name), is_folder)

    def _format_of(self, name: str) -> Format | None:
        """Return how to read a file that was found in a folder, or count it as left out."""
        suffix = suffix_of(name)
        format = BY_SUFFIX.get(suffix)
        if suffix in SAVE_AS:
            self._summary.passed_over.append(f"{name}: not checked; save it as {SAVE_AS[suffix]}")
            self._summary.other_files += 1
            return None
        included_as = format or self._options.format
        if included_as and ignoring.is_included(name, self._configs.of_file(name)):
            return included_as
        if format is None:
            self._summary.other_files += 1
            return None
        when_walking = format.format_when_walking()
        self._summary.data_files += when_walking is None
        return when_walking

    def _is_input(self, name: str) -> bool:
        if os.path.exists(name) and not os.path.isfile(name):  # A pipe, which might never end.
            return False
        return not is_among(name, self._outputs)
