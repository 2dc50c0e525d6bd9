"""The evidence for and against a hypothesis, as named numbers."""

from __future__ import annotations

import math
from collections.abc import Sequence

from chinese_nlp_plugin.proofreading.model.candidates import Candidate
from chinese_nlp_plugin.proofreading.model.masked import MaskedReader, Place
from chinese_nlp_plugin.proofreading.model.reranker.hypotheses import Hypothesis
from chinese_nlp_plugin.proofreading.model.reranker.terms import Terms
from chinese_nlp_plugin.storage.word_counts import WordCounts, pair_key, skeleton
from chinese_nlp_plugin.text.shapes import look_alike
from chinese_nlp_plugin.text.sounds import Sound, closest, ranked_syllables

Evidence = dict[str, float]

_OF_EACH_VERSION = (
    *("word length", "word count", "count alone", "masked", "keyness"),
    *("commonest triple", "rarest triple", "known triples"),
)
# All that a stored reranker may weigh. Only fitting gives ``planted``.
NAMES = frozenset(
    (
        *("spelling", "missing", "surplus", "swapped", "planted"),
        *("logit", "error logit", "logit over kept", "positive logit", "outranked"),
        *("length", "particle", "pronoun", "doubled", "word of Taiwan", "repeats"),
        *("usual context", "gain by pairs", "gain by words"),
        *("changes", "same sound", "near sound", "same shape"),
        *(f"{version} {name}" for version in ("old", "new") for name in _OF_EACH_VERSION),
    )
)

CONTEXT = 7  # Characters on each side whose words are counted.
_MASKED_CHOICES = 64
_USUAL_WORD, _COMMON_PAIR = 20, 200  # Counts.
_CERTAIN = 0.99  # What the network finds this plainly wrong is a writer's habit, and no term.
_PARTICLES, _PRONOUNS = frozenset("的地得"), frozenset("他她它")


def _clipped(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))


def _log_odds(probability: float) -> float:
    return _clipped(math.log((probability + 1e-6) / (1 - probability + 1e-6)), 7)


def _familiarity(before: str, middle: str, after: str, counts: WordCounts) -> Evidence:
    """Return how usual one version of the place is. The three strings are skeletons."""
    text, start, end = before + middle + after, len(before), len(before) + len(middle)
    words = counts.segment(text)
    position, enclosing = 0, ""
    for word in words:
        if len(word) > 1 and position < end and start < position + len(word):
            enclosing = max(enclosing, word, key=len)
        position += len(word)
    overlapping = range(max(0, start - 2), min(end, len(text) - 2))
    triples = [math.log1p(counts.triples[text[at : at + 3]]) for at in overlapping] or [0.0]
    return {
        "pairs": counts.log_probability(words),
        "words": counts.log_probability_alone(words),
        "word length": min(len(enclosing), 4),
        "word count": math.log1p(counts.words[enclosing]) if enclosing else 0.0,
        "count alone": math.log1p(counts.words[middle]),
        "commonest triple": max(triples),
        "rarest triple": min(triples),
        "known triples": sum(map(bool, triples)) / len(triples),
    }


def counted_evidence(hypothesis: Hypothesis, counts: WordCounts, traditional: bool) -> Evidence:
    """Return the evidence of the network's probabilities and of the word counts."""
    text, start, end = hypothesis.text, hypothesis.start, hypothesis.end
    original, replacement = hypothesis.original, hypothesis.replacement
    probability, kept = hypothesis.probability, hypothesis.kept
    before = skeleton(f"。{text[max(0, start - CONTEXT) : start]}"[-CONTEXT:])
    after = skeleton(text[end : end + CONTEXT])
    old = _familiarity(before, original, after, counts)
    new = _familiarity(before, replacement, after, counts)
    involved = set(original) ^ set(replacement)
    evidence = {
        hypothesis.kind: 1.0,
        "logit": _log_odds(probability),
        "error logit": _log_odds(1 - kept),
        "logit over kept": _log_odds((probability + 1e-4) / (probability + kept + 2e-4)),
        "positive logit": max(0.0, _log_odds(probability)),
        "length": float(max(len(original), len(replacement))),
        "particle": float(bool(involved) and involved <= _PARTICLES),
        "pronoun": float(bool(involved) and involved <= _PRONOUNS),
        "doubled": float(not replacement and text.endswith(original, 0, start)),
        # Taiwan often writes another word than the mainland, whose text the network knows best.
        "word of Taiwan": float(traditional and old["word count"] > math.log(_USUAL_WORD)),
        # Classical or technical text is unusual even when mended, and is best left alone.
        "usual context": new["pairs"] / len(before + replacement + after),
        "gain by pairs": _clipped(new.pop("pairs") - old.pop("pairs"), 15),
        "gain by words": _clipped(new.pop("words") - old.pop("words"), 15),
    }
    evidence |= {f"old {name}": value for name, value in old.items()}
    return evidence | {f"new {name}": value for name, value in new.items()}


def likeness_evidence(hypothesis: Hypothesis) -> Evidence:
    """Return how alike the wrong and right characters sound and look. A slip has none."""
    if hypothesis.kind != "spelling":
        return {}
    pairs = zip(hypothesis.original, hypothesis.replacement, strict=True)
    changes = [(old, new) for old, new in pairs if old != new]
    syllables = ranked_syllables()
    sound = min(closest(syllables.get(old, ()), syllables.get(new, ())) for old, new in changes)
    return {
        "changes": float(len(changes)),
        "same sound": float(sound >= Sound.FUZZY),
        "near sound": float(sound == Sound.NEAR),
        "same shape": float(all(look_alike(old, new) for old, new in changes)),
    }


def sentence_evidence(hypothesis: Hypothesis, candidates: Sequence[Candidate]) -> Evidence:
    """Return by how much a wrong character elsewhere in the passage is the likelier error.

    The lesser doubts of a sentence are right less often than their probabilities say. Two errors
    of which the network is equally sure do not count against each other.
    """
    doubts_elsewhere = [
        1 - candidate.kept
        for candidate in candidates
        if candidate.kind == "spelling" and not hypothesis.start <= candidate.start < hypothesis.end
    ]
    return {"outranked": max(0.0, max(doubts_elsewhere, default=0.0) - hypothesis.probability)}


def _repeats(hypothesis: Hypothesis, terms: Terms, counts: WordCounts) -> int:
    """Return how often the document repeats a rare pair of characters that the change breaks."""
    text, start, end = hypothesis.text, hypothesis.start, hypothesis.end
    reach = end - start + 1  # As far as the other copy of a double.
    new = text[max(0, start - reach) : start] + hypothesis.replacement + text[end : end + reach]
    pairs = (text[at : at + 2] for at in range(max(0, start - 1), end))
    broken = (pair for pair in pairs if pair in terms.repeats and pair not in new)
    rare = (p for p in broken if max(counts.words[p], counts.pairs[pair_key(*p)]) < _COMMON_PAIR)
    repeats = max((terms.repeats[pair] for pair in rare), default=0)
    return min(repeats, 1) if hypothesis.probability >= _CERTAIN else repeats


def document_evidence(hypothesis: Hypothesis, counts: WordCounts, terms: Terms | None) -> Evidence:
    """Return how much the document favours the text as it stands, and as it would become."""
    terms = terms or Terms({}, {})
    evidence = {"repeats": float(_repeats(hypothesis, terms, counts))}
    if hypothesis.kind != "spelling":
        return evidence
    changed = hypothesis.changed_offsets()[0]

    def keyness_in(text: str) -> float:
        if not terms.keyness:
            return 0.0
        start, word = counts.word_at(text, changed)
        around = word[max(0, changed - start - 1) : changed - start + 2]
        return float(max((n for term, n in terms.keyness.items() if term in around), default=0))

    old, new = keyness_in(hypothesis.text), keyness_in(hypothesis.mended)
    return evidence | {"old keyness": old, "new keyness": new}


def masked_evidence(hypotheses: Sequence[Hypothesis], reader: MaskedReader) -> list[Evidence]:
    """Return the log-probabilities of the old and new characters when their place is masked."""
    places_of = [[Place(h.mended, at, at + 1) for at in h.changed_offsets()] for h in hypotheses]
    fillings = iter(reader.fillings([p for places in places_of for p in places], _MASKED_CHOICES))
    found = []
    for hypothesis, places in zip(hypotheses, places_of, strict=True):
        old = new = 0.0
        for place in places:
            probabilities = next(fillings)
            unlisted = max(min(probabilities.values()) / 2, 1e-6)
            old += math.log(max(probabilities.get(hypothesis.text[place.start], 0), unlisted))
            new += math.log(max(probabilities.get(place.text[place.start], 0), unlisted))
        found.append({"old masked": old / len(places), "new masked": new / len(places)})
    return found
