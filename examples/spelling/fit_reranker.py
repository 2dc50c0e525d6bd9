"""Fit a corrector's reranker on validation data, and write a model folder that has it.

No sentence given here may have been trained on, or counted by count_words.py.
"""

import argparse
import random
from dataclasses import replace
from pathlib import Path
from typing import Any

import safetensors.numpy

from chinese_nlp_plugin.corpora.formats.spelling_corpora import read_pairs
from chinese_nlp_plugin.corpora.records import Report
from chinese_nlp_plugin.corpora.synthesis.slips import SlipSynthesiser
from chinese_nlp_plugin.documents.opening import read_document
from chinese_nlp_plugin.files import read_lines
from chinese_nlp_plugin.proofreading.model.candidates import Proposer
from chinese_nlp_plugin.proofreading.model.reranker import fitting
from chinese_nlp_plugin.proofreading.model.reranker.weights import pack_weights
from chinese_nlp_plugin.runtimes.loading import load_runtime
from chinese_nlp_plugin.storage import model_folder
from chinese_nlp_plugin.storage.word_counts import WordCounts
from chinese_nlp_plugin.text.differences import Pair

PLANTED_RATE = 0.03  # Slips for each Han character.
DOCUMENT_LINES = 1500
SPECIALIST_STEP = 3  # One passage in so many is read.


def pairs_in(path: Path) -> list[Pair]:
    return [record.example for record in read_pairs(path, Report())]


def with_slips(clean: list[Pair]) -> list[Pair]:
    synthesiser, rng = SlipSynthesiser(clean=[pair.text for pair in clean]), random.Random(0)
    return [synthesiser.corrupt(pair, PLANTED_RATE, rng) for pair in clean]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a model folder")
    parser.add_argument("valid", nargs="+", type=Path, help="files of pairs, and of clean text")
    files: dict[str, Any] = {"nargs": "*", "type": Path, "default": []}
    parser.add_argument("--documents", **files, help="the source of the valid file of each stem")
    parser.add_argument("--specialist", **files, help="folders whose jargon counts as right")
    parser.add_argument("--plant-in", type=Path, required=True, help="a file of clean text")
    parser.add_argument("--counts", type=Path, required=True, help="from count_words.py")
    parser.add_argument("--min-confidence", type=float, required=True, help="the new default")
    parser.add_argument("--min-suspect-confidence", type=float, help="by default, the model's")
    parser.add_argument("--min-safe-confidence", type=float, help="by default, no edit is safe")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()

    folder = model_folder.open_folder(args.model, model_folder.SPELLING)
    proposer = Proposer(load_runtime(folder, "cpu"), beam=1, joins_latin=folder.spec.joins_latin)
    arrays = safetensors.numpy.load_file(args.counts)
    counts = WordCounts(arrays)
    documents = {path.stem: path for path in args.documents if path.is_file()}
    examples = fitting.planted_slips(with_slips(pairs_in(args.plant_in)), proposer, counts)
    for path in args.valid:
        lines = read_lines(documents[path.stem]) if path.stem in documents else []
        document = [line.text for line in lines[:DOCUMENT_LINES]]
        examples += fitting.labelled_hypotheses(pairs_in(path), document, proposer, counts)
    for path in sorted(file for each in args.specialist for file in each.rglob("*.*")):
        document = [passage.text for passage in read_document(path).passages]
        clean = [Pair(text, text) for text in document[::SPECIALIST_STEP]]
        examples += fitting.labelled_hypotheses(clean, document, proposer, counts)
    print(f"{len(examples):,} hypotheses, of which {sum(e.is_right for e in examples):,} are right")

    arrays |= pack_weights(fitting.fit(examples, proposer.masked))
    payload = {
        model_folder.WEIGHTS: folder.read(model_folder.WEIGHTS),
        model_folder.RERANKER: safetensors.numpy.save(arrays),
    }
    floors: dict[str, Any] = {"min_safe_confidence": None}
    floors |= {key: p for key, p in vars(args).items() if key.startswith("min_") and p is not None}
    spec = replace(folder.spec, **floors)
    contents = model_folder.folder_files(spec, folder.runtime, payload, folder.card() or "")
    model_folder.write_folder(args.out, contents)


if __name__ == "__main__":
    main()
