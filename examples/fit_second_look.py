"""Fit a corrector's second look on validation data, and write a model folder that has it.

Nothing given here may have been trained on, or counted by count_words.py. The mix of pairs and
clean text decides how likely an error is thought to be, and so what a confidence means.

Validation data has too few slips to show what each piece of evidence is worth, so more are planted
in clean text. A planted one is marked as such, which no user's text is. It therefore helps to
weigh the evidence, and the real ones alone decide how likely a slip is.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import safetensors.numpy
from rapidfuzz.distance import Levenshtein
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from chinese_nlp_plugin.corpora.formats.spelling_corpora import read_pairs
from chinese_nlp_plugin.corpora.records import Report
from chinese_nlp_plugin.corpora.synthesis.slips import SlipSynthesiser
from chinese_nlp_plugin.proofreading.model.candidates import Proposer
from chinese_nlp_plugin.proofreading.model.reranker import reranker
from chinese_nlp_plugin.proofreading.model.reranker.hypotheses import Hypothesis
from chinese_nlp_plugin.proofreading.model.reranker.reranker import Assessment
from chinese_nlp_plugin.proofreading.model.reranker.weights import Coefficients, pack_weights
from chinese_nlp_plugin.runtimes.loading import load_runtime
from chinese_nlp_plugin.storage import model_folder
from chinese_nlp_plugin.text.differences import Pair
from chinese_nlp_plugin.text.reading import read
from chinese_nlp_plugin.text.word_counts import WordCounts

Example = tuple[Assessment, bool]  # With whether its hypothesis is right.

PLANTED_RATE = 0.03  # Slips for each Han character.


def pairs_in(paths: Sequence[str]) -> list[Pair]:
    return [record.example for path in paths for record in read_pairs(path, Report())]


def is_right(hypothesis: Hypothesis, text: str, gold: str) -> bool:
    """Whether all that the hypothesis changes brings the text closer to the gold."""
    mended = text[: hypothesis.start] + hypothesis.replacement + text[hypothesis.end :]
    gain = Levenshtein.distance(text, gold) - Levenshtein.distance(mended, gold)
    return gain == Levenshtein.distance(text, mended)


def examples_of(pairs: Sequence[Pair], proposer: Proposer, counts: WordCounts) -> Iterator[Example]:
    readings = [read(pair.text) for pair in pairs]
    proposed = proposer.propose(readings, spelling=True, slips=proposer.masked.available)
    for pair, reading, candidates in zip(pairs, readings, proposed, strict=True):
        gold = read(pair.corrected).text
        for rivals in reranker.assessments_on(reading, candidates, counts):
            yield from ((each, is_right(each.hypothesis, reading.text, gold)) for each in rivals)


def planted_examples(
    clean: Sequence[Pair], proposer: Proposer, counts: WordCounts
) -> Iterator[Example]:
    """The hypotheses of slips, in the clean text with slips planted in it."""
    synthesiser, rng = SlipSynthesiser(), random.Random(0)
    pairs = [synthesiser.corrupt(pair, PLANTED_RATE, rng) for pair in clean]
    for assessment, right in examples_of(pairs, proposer, counts):
        if assessment.regression == "slips":
            assessment.evidence["planted"] = 1.0
            yield assessment, right


def fit(examples: Sequence[Example]) -> Coefficients:
    """The weight of each piece of evidence. Each kind of error is its own intercept."""
    answers = [right for _, right in examples]
    if len(set(answers)) < 2:
        return {"logit": 1.0}  # With nothing to learn from, the network's word stands.
    vectorizer = DictVectorizer(sparse=False)
    table = vectorizer.fit_transform([assessment.evidence for assessment, _ in examples])
    regression = LogisticRegression(fit_intercept=False, solver="newton-cholesky")
    weights = regression.fit(table, answers).coef_[0].tolist()
    return dict(zip(vectorizer.feature_names_, weights, strict=True))


def fit_all(examples: Sequence[Example], proposer: Proposer) -> dict[str, Coefficients]:
    weights = {
        name: fit([example for example in examples if example[0].regression == name])
        for name in ("spelling", "slips")
    }
    for assessment, _ in examples:
        assessment.weigh(weights[assessment.regression])
    in_the_balance = [example for example in examples if example[0].deserves_a_masked_pass]
    if proposer.masked.available:
        reranker.add_masked_evidence(
            [assessment for assessment, _ in in_the_balance], proposer.masked
        )
        weights["masked"] = fit(in_the_balance)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a model folder")
    parser.add_argument("valid", nargs="+", help="files of pairs, and of clean text")
    parser.add_argument("--plant-in", required=True, help="a file of clean text")
    parser.add_argument("--counts", type=Path, required=True, help="from count_words.py")
    parser.add_argument("--min-confidence", type=float, required=True, help="the new default")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()

    folder = model_folder.open_folder(args.model, model_folder.SPELLING)
    proposer = Proposer(load_runtime(folder, "cpu"), beam=1)
    arrays = safetensors.numpy.load_file(args.counts)
    counts = WordCounts(arrays)
    examples = list(examples_of(pairs_in(args.valid), proposer, counts))
    examples += planted_examples(pairs_in([args.plant_in]), proposer, counts)
    print(f"{len(examples):,} hypotheses, of which {sum(r for _, r in examples):,} are right")

    arrays |= pack_weights(fit_all(examples, proposer))
    payload = {
        model_folder.WEIGHTS: folder.read(model_folder.WEIGHTS),
        model_folder.RERANKER: safetensors.numpy.save(arrays),
    }
    spec = replace(folder.spec, min_confidence=args.min_confidence)
    files = model_folder.folder_files(spec, folder.runtime, payload, folder.card() or "")
    model_folder.write_folder(args.out, files)


if __name__ == "__main__":
    main()
