"""``--ask``: showing each finding on stderr, and reading a verdict from stdin."""

from __future__ import annotations

import sys
from dataclasses import replace
from functools import partial

from chinese_nlp_plugin.cli import streams
from chinese_nlp_plugin.engine.diagnostics import Diagnostic, diagnostics_of
from chinese_nlp_plugin.engine.processed import Checked, proposes, writable
from chinese_nlp_plugin.engine.summary import counted
from chinese_nlp_plugin.reports.diff import Diff
from chinese_nlp_plugin.reports.excerpts import quoted_if_blank
from chinese_nlp_plugin.reports.names import printable
from chinese_nlp_plugin.results import Edit
from chinese_nlp_plugin.settings.baseline.baselines import Baselines
from chinese_nlp_plugin.settings.config import protect_word
from chinese_nlp_plugin.settings.protecting import config_to_extend, is_within, word_to_protect
from chinese_nlp_plugin.settings.resolving import Configs
from chinese_nlp_plugin.text.editing import apply_edits

_YES, _NO, _PROTECT, _BASELINE, _ALL, _QUIT = "ynpbaq"
_UNASKED = ""
_SPELT_OUT = {word: word[0] for word in ("yes", "no", "protect", "baseline", "all", "quit")}
_ALL_LIKE_IT = "*"


class Asker:
    """Asks about edits. In a project, it asks about suspects too, and can protect or accept one."""

    def __init__(self, configs: Configs | None = None, baselines: Baselines | None = None) -> None:
        self._diff = Diff(streams.takes_colour(sys.stderr))
        self._configs, self._baselines = configs, baselines
        self._protected: set[str] = set()
        self._settled: dict[object, str] = {}  # The answers that hold for all like findings.
        self._accepts_all = False
        self.has_quit = False

    def review(self, checked: Checked) -> tuple[Checked, list[Diagnostic]]:
        """Ask about each finding of a document.

        Returns the document with only the accepted edits and the suspects that were not asked
        about, and the findings that a later run would report again.
        """
        edits: dict[int, list[Edit]] = {id(each): [] for each in checked.document.passages}
        suspects: dict[int, list[Edit]] = {key: [] for key in edits}
        left, for_baseline = [], []
        for diagnostic in diagnostics_of(checked):
            choices = _choices(diagnostic)
            answer = self._verdict(diagnostic, choices)
            if answer in choices:
                edits[id(diagnostic.passage)].append(choices[answer])
            elif answer == _BASELINE:
                for_baseline.append(diagnostic)
            elif answer != _PROTECT:
                left.append(diagnostic)
                if answer == _UNASKED:
                    suspects[id(diagnostic.passage)].append(diagnostic.edit)
        if for_baseline and self._baselines:
            path = self._baselines.accept(checked.document.name, for_baseline)
            streams.tell(f"Put {counted(len(for_baseline), 'finding')} into {path}")
        results = [apply_edits(p.text, edits[id(p)], suspects[id(p)]) for p, _ in checked.pairs()]
        return writable(replace(checked, results=results)), left

    def _verdict(self, diagnostic: Diagnostic, choices: dict[str, Edit]) -> str:
        """Return the key of the chosen edit, or else the letter of the other answer."""
        text, edit = diagnostic.passage.text, diagnostic.edit
        word = word_to_protect(text, edit)
        likeness = edit.rule, word, edit.original, edit.replacement, edit.alternatives
        offers = self._offers(diagnostic, choices, word)
        while not is_within(text, edit, self._protected):
            if self._settled.get(likeness) in offers:
                return self._settled[likeness]
            is_over = self._accepts_all or self.has_quit
            if diagnostic.is_suspect and (is_over or not self._configs):
                return _UNASKED
            if is_over:
                return _YES if self._accepts_all else _NO
            typed, _, argument = self._ask(diagnostic, offers).partition(" ")
            answer = typed.lower().removesuffix(_ALL_LIKE_IT) if typed else _NO
            answer = _SPELT_OUT.get(answer, answer)
            self._accepts_all, self.has_quit = answer == _ALL, answer == _QUIT
            if answer == _PROTECT and self._configs:
                self._protect(diagnostic, argument.strip() or word, self._configs)
            elif answer in offers:
                if _ALL_LIKE_IT in (typed[-1:], argument):
                    self._settled[likeness] = answer
                return answer
        return _PROTECT

    def _offers(
        self, diagnostic: Diagnostic, choices: dict[str, Edit], word: str | None
    ) -> dict[str, str]:
        """Return the answers that this finding can get, each with its text in the prompt."""
        offers = {_YES: "[y]es", _NO: "[n]o"} if choices else {_NO: "[n]ext"}
        for key, edit in choices.items():
            offers.setdefault(key, f"[{key}] {quoted_if_blank(edit.replacement)}")
        if self._configs and word:
            offers[_PROTECT] = f"[p]rotect {word}"
        if self._baselines and self._baselines.can_accept(diagnostic.document.name):
            offers[_BASELINE] = "[b]aseline"
        return offers

    def _ask(self, diagnostic: Diagnostic, offers: dict[str, str]) -> str:
        """Show the prompt, and return the line that the user types. The end of input is ``q``."""
        shown = ", ".join([*offers.values(), "[a]ll other edits", "[q]uit and keep those accepted"])
        question = f"{shown} (add {_ALL_LIKE_IT} for all like this one): "
        prompt = self._diff.describe(diagnostic) + printable(question)
        print(prompt, end="", file=sys.stderr, flush=True)
        line = sys.stdin.buffer.readline() or b"q"
        if not streams.is_terminal(sys.stdin):  # No one has pressed Enter.
            print(file=sys.stderr)
        return line.decode(sys.stdin.encoding, "replace").strip()

    def _protect(self, diagnostic: Diagnostic, word: str | None, configs: Configs) -> None:
        if not word or not is_within(diagnostic.passage.text, diagnostic.edit, [word]):
            streams.tell("After p and a space, type a word that covers this edit.")
            return
        name = diagnostic.document.name
        path = config_to_extend(name, configs.of_file(name))
        protect_word(path, word)
        self._protected.add(word)
        streams.tell(f"Protected {word} in {path}")


def _choices(diagnostic: Diagnostic) -> dict[str, Edit]:
    """Return the edits that can be written: the best under ``y``, and the others from ``2``."""
    edit = diagnostic.edit
    others = [replace(edit, replacement=each, alternatives=()) for each in edit.alternatives]
    can_write = partial(diagnostic.document.can_write, diagnostic.passage)
    if not (proposes(edit) and can_write(edit)):
        return {}
    return {_YES: edit} | {str(n): other for n, other in enumerate(filter(can_write, others), 2)}
