"""A cascade of two taggers: a fast one reads everything, and a slow one the sentences it doubts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from chinese_nlp_plugin.decoding.emissions import OUTER, TaggingModel, best_path_probabilities
from chinese_nlp_plugin.decoding.nesting import in_order
from chinese_nlp_plugin.results import Tagging
from chinese_nlp_plugin.tagging.dictionary import Dictionary
from chinese_nlp_plugin.tagging.lists import tag_settled
from chinese_nlp_plugin.tagging.outer import TaggedView
from chinese_nlp_plugin.tagging.pipeline import entities_of, find_entities
from chinese_nlp_plugin.text.splitting import sentences

# The fast tagger is trusted with a sentence if its best path is at least this probable.
THRESHOLD = 0.93


def find_in_cascade(
    fast: TaggingModel,
    slow: TaggingModel,
    texts: Sequence[str],
    *,
    nested: bool,
    dictionary: Dictionary | None,
) -> list[Tagging]:
    """Tag each text. In a doubted sentence, the slow tagger's names replace the fast one's."""
    tagged = tag_settled(fast, texts)
    first = entities_of(fast, tagged, nested=nested, dictionary=dictionary)
    doubted = list(_doubted(fast, tagged, dictionary))
    excerpts = [texts[number][start:end] for number, start, end in doubted]
    second = find_entities(slow, excerpts, nested=nested, dictionary=dictionary)

    reread: list[set[int]] = [set() for _ in texts]
    for number, start, end in doubted:
        reread[number].update(range(start, end))
    kept = [
        [e for e in each.entities if e.start not in at]
        for each, at in zip(first, reread, strict=True)
    ]
    for (number, start, _), tagging in zip(doubted, second, strict=True):
        kept[number] += [
            replace(e, start=e.start + start, end=e.end + start) for e in tagging.entities
        ]
    return [Tagging(text, tuple(in_order(names))) for text, names in zip(texts, kept, strict=True)]


def _doubted(
    model: TaggingModel, tagged: Sequence[TaggedView], dictionary: Dictionary | None
) -> Iterator[tuple[int, int, int]]:
    """Yield the number of the text, the start and the end of each sentence that is in doubt."""
    placed = [(n, *span) for n, each in enumerate(tagged) for span in _sentences(each, dictionary)]
    emissions = [tagged[number].emissions[start:end, OUTER] for number, start, end in placed]
    probabilities = best_path_probabilities(emissions, model.transitions)
    for (number, start, end), probability in zip(placed, probabilities, strict=True):
        if probability < THRESHOLD:
            yield number, *tagged[number].view.span_in_passage(start, end)


def _sentences(tagged: TaggedView, dictionary: Dictionary | None) -> Iterator[tuple[int, int]]:
    """Yield the sentences of a view. None ends within a name, such as 雅虎！中国."""
    names = [*tagged.names, *(dictionary.find(tagged.view) if dictionary else ())]
    within = {at for name in names for at in range(name.start + 1, name.end)}
    start = 0
    for _, end in sentences(tagged.view.text):
        if end not in within:
            yield start, end
            start = end
