"""A tagger that knows a fixed list of names, so that tests can say what it will find."""

import numpy as np

from chinese_nlp_plugin import Tagger
from chinese_nlp_plugin.decoding.batching import Limits
from chinese_nlp_plugin.decoding.tags import may_follow, tag_set
from chinese_nlp_plugin.decoding.viterbi import Transitions
from chinese_nlp_plugin.decoding.vocabulary import SPECIALS, Vocabulary
from chinese_nlp_plugin.tagging.dictionary import Dictionary

NAMES = {
    "PER": ["李明", "王芳", "陈小红", "刘洋", "李明华", "刘洋男", "ann lee", "安·李"],
    "LOC": ["上海", "杭州", "成都"],
    "ORG": ["上海大学", "上海大学附属医院", "杭州上海大学", "杭州星河科技公司", "acme"],
}
LABELS = {name: label for label, names in NAMES.items() for name in names}
TAGS = tag_set(NAMES)


def _legal_steps():
    start = [0 if may_follow("O", tag) else -np.inf for tag in TAGS]
    step = [[0 if may_follow(a, b) else -np.inf for b in TAGS] for a in TAGS]
    return Transitions(np.array(start), np.array(step), np.zeros(len(TAGS)))


def _longest_matches(text, longest):
    start = 0
    while start < len(text):
        names = [name for name in LABELS if text.startswith(name, start) and len(name) <= longest]
        name = max(names, key=len, default="")
        if name:
            yield start, name
        start += len(name) or 1


class KnowsNames:
    """It takes the longest name at each place, and so fuses names that are written together."""

    tags, limits, transitions = TAGS, Limits(), _legal_steps()
    source = Vocabulary([*SPECIALS, *sorted(set("".join(LABELS)))])

    def __init__(self, nested=True):
        self.inner_transitions = self.transitions if nested else None

    def emissions(self, tokens):
        scores = np.zeros((len(tokens), tokens.shape[1] - 1, 2, len(TAGS)))
        scores[..., 0] = 10
        for row, ids in zip(scores, tokens, strict=True):
            text = "".join(self.source.symbols[token][0] for token in ids)
            for start, name in _longest_matches(text, len(text)):
                self._mark(row[:, 0], start, name)
                for offset, inner in _longest_matches(name, len(name) - 1):
                    self._mark(row[:, 1], start + offset, inner)
        levels = 1 if self.inner_transitions is None else 2
        return scores[:, :, :levels].reshape(*scores.shape[:2], -1)

    def _mark(self, scores, start, name):
        scores[start, TAGS.index(f"B-{LABELS[name]}")] = 20
        scores[start + 1 : start + len(name), TAGS.index(f"I-{LABELS[name]}")] = 20


def found(text, dictionary=None, nested=False, model=None):
    """The entities of the text, as ``name/LABEL``."""
    tagger = Tagger(model or KnowsNames(), dictionary and Dictionary(dictionary))
    entities = tagger.tag(text, nested).entities
    assert all(text[entity.start : entity.end] == entity.text for entity in entities)
    return [f"{entity.text}/{entity.label}" for entity in entities]
