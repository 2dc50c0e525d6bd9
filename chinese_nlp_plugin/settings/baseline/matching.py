"""Telling a document's new findings from those that a baseline holds."""

from __future__ import annotations

import os
from collections import defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, partial
from pathlib import Path

from chinese_nlp_plugin.engine.processed import Checked, in_order, keeping
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.settings.baseline.entries import Accepted, entries_of, faults_in, letters
from chinese_nlp_plugin.settings.baseline.stored import Entries

ReadProse = Callable[[str], Sequence[str]]  # From a path to the text of each of its passages.


def name_in(folder: Path, path: str) -> str:
    """Return the name under which a baseline in ``folder`` stores the entries of a file."""
    real = Path(os.path.realpath(path))
    is_on_our_drive = real.anchor == folder.anchor
    return (Path(os.path.relpath(real, folder)) if is_on_our_drive else real).as_posix()


class Baseline:
    """One run's use of the ``stored`` entries, whose files are named from ``folder``.

    Each entry accepts one finding, so a second copy of an accepted error is new.
    """

    def __init__(self, folder: Path, stored: Mapping[str, Entries], read: ReadProse) -> None:
        self.stored, self._folder, self._read = stored, folder, read
        self._unused = defaultdict(Entries, {name: each.copy() for name, each in stored.items()})
        self._moved_out: dict[str, Entries] = defaultdict(Entries)
        self._found: dict[str, Entries] = {}
        self._last = ""  # The latest document, and the entries that it took from each file.
        self._taken: list[tuple[str, Accepted, bool]] = []
        self._counts_in = cache(self._count_entries)

    def only_new(self, checked: Checked) -> Checked:
        """Return the document without the findings that are accepted.

        A later version of the last document may use the same entries again.
        """
        name = name_in(self._folder, checked.document.name)
        self._give_back(name)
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
        return keeping(checked, lambda index, edit, _: (index, id(edit)) not in accepted)

    def updated(
        self, stored: Mapping[str, Entries], walked: Sequence[Path], is_run: Callable[[str], bool]
    ) -> dict[str, Entries]:
        """Return what this run has found, with the stored entries that it could not have found.

        Args:
            stored: the entries as they are now. Another run may have changed them.
            walked: the folders that it took in. Their files that are gone lose their entries.
            is_run: whether it applied the rule with this id.
        """
        files = dict(self._found)
        for name, entries in stored.items():
            kept, path = entries - self._moved_out[name], self._path_of(name)
            if name in files:
                files[name] += Entries(e for e in kept.elements() if not is_run(e.rule))
            elif os.path.exists(path) or not any(map(path.is_relative_to, walked)):
                files[name] = kept
        return {name: entries for name, entries in files.items() if entries}

    def _path_of(self, name: str) -> Path:
        return Path(os.path.normpath(self._folder / name))

    def _match(self, name: str, found: Sequence[Accepted]) -> list[bool]:
        """Return whether each is accepted. Try exact matches, then moved, then reworded ones."""
        is_known = [False] * len(found)
        former_homes: list[str] = []
        self._last = name

        def offer(take: Callable[[Accepted], bool]) -> None:
            is_known[:] = [so or take(entry) for so, entry in zip(is_known, found, strict=True)]

        offer(partial(self._take, name))
        offer(partial(self._take_moved, former_homes))
        renamed = [home for home in dict.fromkeys(former_homes) if not self._path_of(home).exists()]
        for home in name, *renamed:
            by_side = defaultdict(list)
            for entry in self._unused[home]:
                for side in entry.sides():
                    by_side[side].append(entry)
            offer(partial(self._take_reworded, home, by_side))
        return is_known

    def _take(self, name: str, entry: Accepted, is_moved: bool = False) -> bool:
        is_there = self._unused[name][entry] > 0
        if is_there:
            self._unused[name][entry] -= 1
            self._taken.append((name, entry, is_moved))
            self._moved_out[name][entry] += is_moved
        return is_there

    def _take_reworded(
        self, name: str, by_side: Mapping[Accepted, list[Accepted]], entry: Accepted
    ) -> bool:
        return any(self._take(name, old) for side in entry.sides() for old in by_side.get(side, ()))

    def _take_moved(self, former_homes: list[str], entry: Accepted) -> bool:
        """Take the entry from a file that no longer has its text, and note which that was."""
        homes = self._homes.get(entry)
        while homes:
            if self._unused[homes[0]][entry] > 0 and self._has_lost(homes[0], entry):
                former_homes.append(homes[0])
                return self._take(homes[0], entry, is_moved=True)
            homes.popleft()  # It will never have this entry to spare, so it is asked only once.
        return False

    def _give_back(self, name: str) -> None:
        for home, entry, is_moved in self._taken if name == self._last else ():
            self._unused[home][entry] += 1
            self._moved_out[home][entry] -= is_moved
            self._homes[entry].appendleft(home)
        self._taken = []

    @cached_property
    def _homes(self) -> dict[Accepted, deque[str]]:
        homes: dict[Accepted, deque[str]] = defaultdict(deque)
        for name, entries in self.stored.items():
            for entry in entries:
                homes[entry].append(name)
        return homes

    def _has_lost(self, name: str, entry: Accepted) -> bool:
        left = self.stored[name][entry] - self._moved_out[name][entry]
        return self._counts_in(name)[entry] < left

    def _count_entries(self, name: str) -> Entries:
        """Count the words of each of a file's entries in it. It need not be a file of this run."""
        path = self._path_of(name)
        try:
            prose = "\n".join(map(letters, self._read(str(path)))) if path.is_file() else ""
        except (InputError, OSError):  # There is no telling, so it has lost nothing.
            return self.stored[name]
        words = {each: each.before + letters(each.text) + each.after for each in self.stored[name]}
        return Entries({entry: prose.count(words[entry]) for entry in words if prose})
