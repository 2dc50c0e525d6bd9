"""``--ask``: showing each edit on stderr, and reading a verdict from stdin."""

from __future__ import annotations

import sys
from dataclasses import replace

from chinese_nlp_plugin.cli import streams
from chinese_nlp_plugin.documents.passages import Passage
from chinese_nlp_plugin.engine.diagnostics import Diagnostic
from chinese_nlp_plugin.engine.processed import Checked, writable
from chinese_nlp_plugin.reports.diff import Diff
from chinese_nlp_plugin.reports.excerpts import (
    quoted_if_blank,
)
from chinese_nlp_plugin.reports.names import printable
from chinese_nlp_plugin.results import Correction, Edit
from chinese_nlp_plugin.settings.config import protect_word
from chinese_nlp_plugin.settings.protecting import config_to_extend, is_within, word_to_protect
from chinese_nlp_plugin.settings.resolving import Configs
from chinese_nlp_plugin.text.editing import apply_edits


class Asker:
    """With ``configs``, it also offers to add a word to the config's protected list."""

    def __init__(self, configs: Configs | None = None) -> None:
        self._diff = Diff(streams.takes_colour(sys.stderr))
        self._configs = configs
        self._protected: set[str] = set()
        self._accepts_all = False
        self.has_quit = False
        self.edits_protected = 0  # Edits that were refused because their word is now protected.

    def review(self, checked: Checked) -> Checked:
        """The document with only the accepted edits."""
        results = [self._reviewed(checked, *pair) for pair in checked.pairs()]
        return writable(replace(checked, results=results))

    def _reviewed(self, checked: Checked, passage: Passage, correction: Correction) -> Correction:
        verdicts = [
            self._verdict(Diagnostic(checked.document, passage, edit, False, checked.language))
            for edit in correction.edits
        ]
        accepted = apply_edits(correction.text, [edit for edit in verdicts if edit])
        return replace(accepted, suspects=correction.suspects)

    def _verdict(self, diagnostic: Diagnostic) -> Edit | None:
        """The edit to make, which may be an alternative, or None."""
        while not is_within(diagnostic.passage.text, diagnostic.edit, self._protected):
            if self._accepts_all or self.has_quit:
                return diagnostic.edit if self._accepts_all else None
            choices = _numbered_alternatives(diagnostic)
            answer, _, word = self._ask(diagnostic, choices).partition(" ")
            answer = answer.lower()
            if answer in ("y", "yes"):
                return diagnostic.edit
            if answer in ("n", "no", ""):
                return None
            if answer in choices:
                return choices[answer]
            self._accepts_all = answer in ("a", "all")
            self.has_quit = answer in ("q", "quit")
            if answer in ("p", "protect") and self._configs:
                self._protect(diagnostic, word.strip(), self._configs)
        self.edits_protected += 1
        return None

    def _ask(self, diagnostic: Diagnostic, choices: dict[str, Edit]) -> str:
        """One line of the user's. The end of input counts as ``q``."""
        offers = ["[y]es", "[n]o"]
        offers += [f"[{key}] {quoted_if_blank(edit.replacement)}" for key, edit in choices.items()]
        if self._configs and (word := word_to_protect(diagnostic.passage.text, diagnostic.edit)):
            offers.append(f"[p]rotect {word}")
        offers += ["[a]ll the rest", "[q]uit and keep those accepted"]
        prompt = self._diff.describe(diagnostic) + printable(f"Apply? {', '.join(offers)}: ")
        print(prompt, end="", file=sys.stderr, flush=True)
        line = sys.stdin.buffer.readline() or b"q"
        if not streams.is_terminal(sys.stdin):  # No one has pressed Enter.
            print(file=sys.stderr)
        return line.decode(sys.stdin.encoding, "replace").strip()

    def _protect(self, diagnostic: Diagnostic, typed: str, configs: Configs) -> None:
        """Protect the word that was typed after ``p``, or else the one that was offered."""
        text, name = diagnostic.passage.text, diagnostic.document.name
        word = typed or word_to_protect(text, diagnostic.edit)
        if not word or not is_within(text, diagnostic.edit, [word]):
            streams.tell("After p and a space, type a word that covers this edit.")
            return
        path = config_to_extend(name, configs.of_file(name))
        protect_word(path, word)
        self._protected.add(word)
        streams.tell(f"Protected {word} in {path}")


def _numbered_alternatives(diagnostic: Diagnostic) -> dict[str, Edit]:
    """The edit with each other replacement that can be written, from ``2``: ``y`` is the first."""
    edit = diagnostic.edit
    others = [replace(edit, replacement=each, alternatives=()) for each in edit.alternatives]
    usable = [other for other in others if diagnostic.document.can_write(diagnostic.passage, other)]
    return {str(number): other for number, other in enumerate(usable, 2)}
