"""Telling a document's new findings from those that a baseline holds."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path

from chinese_nlp_plugin.engine.processed import Checked, in_order
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.results import Correction
from chinese_nlp_plugin.settings.baseline.entries import Accepted, entries_of, faults_in, letters
from chinese_nlp_plugin.settings.baseline.stored import Entries
from chinese_nlp_plugin.text.editing import apply_edits

ReadProse = Callable[[str], Sequence[str]]  # From a path to the text of each of its passages.


class Baseline:
    """One run's use of the ``stored`` entries, whose files are named from ``folder``.

    Each entry accepts one finding, so a second copy of an accepted error is new.
    """

    def __init__(self, folder: Path, stored: Mapping[str, Entries], read: ReadProse) -> None:
        self.stored, self._folder, self._read = stored, folder, read
        self._unused = defaultdict(Entries, {name: each.copy() for name, each in stored.items()})
        self._moved_out: dict[str, Entries] = defaultdict(Entries)
        self._found: dict[str, Entries] = {}
        self._letters_of = lru_cache(maxsize=16)(self._read_letters)

    def only_new(self, checked: Checked) -> Checked:
        """The document without the findings that are accepted."""
        name = self._name_of(checked.document.name)
        faults = [
            (index, fault, [e for edit in fault for e in entries_of(correction.text, edit)])
            for index, correction in enumerate(checked.results)
            for fault in faults_in(correction.text, [edit for edit, _ in in_order(correction)])
        ]
        found = [(number, entry) for number, each in enumerate(faults) for entry in each[2]]
        self._found[name] = Entries(entry for _, entry in found)
        is_known = self._match(name, [entry for _, entry in found])
        known = {number for (number, _), is_so in zip(found, is_known, strict=True) if is_so}
        accepted = {(faults[n][0], id(edit)) for n in known for edit in faults[n][1]}
        results = [_without(accepted, *each) for each in enumerate(checked.results)]
        return replace(checked, results=results)

    def updated(self, walked: Sequence[Path], is_run: Callable[[str], bool]) -> dict[str, Entries]:
        """What this run has found, with the stored entries that it could not have found.

        Args:
            walked: the folders that it took in. Their files that are gone lose their entries.
            is_run: whether it applied the rule with this id.
        """
        files = dict(self._found)
        for name, entries in self.stored.items():
            kept, path = entries - self._moved_out[name], self._path_of(name)
            if name in files:
                files[name] += Entries(e for e in kept.elements() if not is_run(e.rule))
            elif os.path.exists(path) or not any(map(path.is_relative_to, walked)):
                files[name] = kept
        return {name: entries for name, entries in files.items() if entries}

    def _name_of(self, path: str) -> str:
        real = Path(os.path.realpath(path))
        is_on_our_drive = real.anchor == self._folder.anchor
        return (Path(os.path.relpath(real, self._folder)) if is_on_our_drive else real).as_posix()

    def _path_of(self, name: str) -> Path:
        return Path(os.path.normpath(self._folder / name))

    def _match(self, name: str, found: Sequence[Accepted]) -> list[bool]:
        """Whether each is accepted. The surest sort of match has the first pick of the entries."""
        is_known = [False] * len(found)
        former_homes: list[str] = []

        def offer(take: Callable[[Accepted], bool]) -> None:
            is_known[:] = [so or take(entry) for so, entry in zip(is_known, found, strict=True)]

        offer(partial(self._take, name))
        offer(partial(self._take_moved, name, former_homes))
        renamed = [home for home in former_homes if not os.path.exists(self._path_of(home))]
        for home in name, *renamed:
            by_side = defaultdict(list)
            for entry in self._unused[home]:
                for side in entry.sides():
                    by_side[side].append(entry)
            offer(partial(self._take_reworded, home, by_side))
        return is_known

    def _take(self, name: str, entry: Accepted) -> bool:
        is_there = self._unused[name][entry] > 0
        if is_there:
            self._unused[name][entry] -= 1
        return is_there

    def _take_reworded(
        self, name: str, by_side: Mapping[Accepted, list[Accepted]], entry: Accepted
    ) -> bool:
        return any(self._take(name, old) for side in entry.sides() for old in by_side.get(side, ()))

    def _take_moved(self, name: str, former_homes: list[str], entry: Accepted) -> bool:
        """Take the entry from a file that no longer has its text, and note which that was."""
        for home in self._homes.get(entry, ()):
            if home != name and self._unused[home][entry] > 0 and self._has_lost(home, entry):
                self._moved_out[home][entry] += 1
                former_homes += [home] * (home not in former_homes)
                return self._take(home, entry)
        return False

    @cached_property
    def _homes(self) -> dict[Accepted, list[str]]:
        homes = defaultdict(list)
        for name, entries in self.stored.items():
            for entry in entries:
                homes[entry].append(name)
        return homes

    def _has_lost(self, name: str, entry: Accepted) -> bool:
        """The file need not be among those that this run checks, so it is read here."""
        prose, words = self._letters_of(name), entry.before + letters(entry.text) + entry.after
        left = self.stored[name][entry] - self._moved_out[name][entry]
        return prose is not None and (not prose or prose.count(words) < left)

    def _read_letters(self, name: str) -> str | None:
        """None if there is no telling what the file holds."""
        path = self._path_of(name)
        if not os.path.isfile(path):
            return ""
        try:
            return "\n".join(map(letters, self._read(str(path))))
        except (InputError, OSError):
            return None


def _without(
    accepted: Collection[tuple[int, int]], index: int, correction: Correction
) -> Correction:
    edits, suspects = (
        tuple(each for each in findings if (index, id(each)) not in accepted)
        for findings in (correction.edits, correction.suspects)
    )
    return replace(apply_edits(correction.text, edits), suspects=suspects)
