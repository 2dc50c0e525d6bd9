"""Stand-ins for the two networks, which look words up in tables. All else is the real thing.

``python -m tests.servers.fakes ARGUMENTS`` is ``chinese-nlp`` with these models.
"""

import re
import sys
import threading
import time
from functools import partial
from unittest import mock

from chinese_nlp_plugin.proofreading.contract import Finding, Need
from chinese_nlp_plugin.proofreading.pipeline import Pipeline
from chinese_nlp_plugin.proofreading.selection.selector import Selector
from chinese_nlp_plugin.results import Entity, Tagging
from chinese_nlp_plugin.storage.answers import Answers

# The group of each pattern is what is wrong.
ERRORS = {
    "问(提)": (("题", "号"), 0.97, "spelling"),
    "高(心)": (("兴",), 0.95, "spelling"),
    "(以)经": (("已",), 0.9, "spelling"),
    "建(意)": (("议",), 0.5, "spelling"),
    "图()馆": (("书",), 0.9, "missing"),
    "的(的)": (("",), 0.9, "surplus"),
}
NAMES = {"李明": "PER", "上海": "LOC", "浙江大学": "ORG", "=1+1": "ORG"}
VALUES = {"3月5日": "DATE"}
INNER_NAMES = {"浙江(?=大学)": "LOC"}
CRASH = "崩溃"


class TableModel:
    """``read`` lists all that its network was given.

    A text with 慢 waits for a permit from ``gate``.
    """

    offers, counts = ~Need.NOTHING, None

    def __init__(self):
        self.read, self.gate, self._answers = [], threading.Semaphore(0), Answers()

    def load(self, needs):
        pass

    def survey(self, passages):
        return lambda index, text: None

    def read_batch(self, readings, needs, terms):
        if needs & Need.NETWORK:
            self._answers.recall("table", [reading.text for reading in readings], self._network)
        return [partial(self._findings, reading.text) for reading in readings]

    def _network(self, texts):
        self.read += texts
        if any("慢" in text for text in texts):
            self.gate.acquire(timeout=30)
        if any(CRASH in text for text in texts):
            raise RuntimeError(texts)
        return [None] * len(texts)

    def _findings(self, text, rule):
        for pattern, (replacements, confidence, kind) in ERRORS.items():
            for match in re.finditer(pattern, text) if kind == rule.kind.name else ():
                yield Finding(
                    rule,
                    *match.span(1),
                    replacements,
                    confidence,
                    guessed=True,
                    safe=confidence > 0.8,
                )

    def open_gate(self):
        self.gate.release(10_000)


class TableTagger:
    def __init__(self, names=NAMES):
        self._names = names

    def with_labels(self, labels):
        return TableTagger(NAMES | VALUES)

    def survey(self, passages, earlier=None):
        return [None] * len(passages)

    def tag_passages(self, texts, aliases, nested):
        patterns = {re.escape(name): label for name, label in self._names.items()}
        for text in texts:
            entities = []
            for pattern, label in (patterns | INNER_NAMES if nested else patterns).items():
                entities += [Entity(*m.span(), m[0], label) for m in re.finditer(pattern, text)]
            yield Tagging(text, tuple(sorted(entities, key=lambda e: (e.start, -e.end))))


def pipeline(model):
    return Pipeline(model, Selector(0.8)).with_checks("all")


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


if __name__ == "__main__":
    from chinese_nlp_plugin.cli.main import main

    with mock.patch("chinese_nlp_plugin.corrector.load_pipeline", lambda: pipeline(TableModel())):
        sys.exit(main())
