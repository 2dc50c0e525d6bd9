"""How precision and recall trade with --min-confidence, from one run at a low threshold.

chinese-nlp correct --min-confidence 0 --format jsonl < sentences.txt > output.jsonl
python scripts/measure/thresholds.py GOLD output.jsonl
"""

from __future__ import annotations

import argparse
import json
from collections import defaultdict
from collections.abc import Sequence
from statistics import mean

from rapidfuzz.distance import Levenshtein

from chinese_nlp_plugin import Edit
from chinese_nlp_plugin.corpora.formats.spelling_corpora import read_pairs
from chinese_nlp_plugin.corpora.records import Report
from chinese_nlp_plugin.files import read_lines
from chinese_nlp_plugin.metrics.f1 import percent, precision_recall_f1
from chinese_nlp_plugin.metrics.spelling import false_alarms, sentence_counts
from chinese_nlp_plugin.text.differences import Pair
from chinese_nlp_plugin.text.editing import apply_edits

Edits = Sequence[Sequence[Edit]]  # For each sentence.


def table_row(gold: Sequence[Pair], edits: Edits, least: float) -> str:
    """Strict sentence correction with only the edits that are at least this likely."""
    outputs = []
    for pair, found in zip(gold, edits, strict=True):
        kept = [edit for edit in found if edit.confidence >= least]
        outputs.append(apply_edits(pair.text, kept).corrected)
    figures = precision_recall_f1(*sentence_counts(gold, outputs).sum(axis=0)).values()
    cells = " | ".join(f"{figure:.1f}" for figure in figures)
    return f"| {least:g} | {cells} | {percent(*false_alarms(gold, outputs)):.1f}% |"


def is_right(pair: Pair, edit: Edit) -> bool:
    """Whether the edit alone brings the sentence closer to the gold."""
    edited, distance = apply_edits(pair.text, [edit]).corrected, Levenshtein.distance
    return distance(edited, pair.corrected) < distance(pair.text, pair.corrected)


def plot(gold: Sequence[Pair], edits: Edits, path: str) -> None:
    """Draw and print the share of right edits in each tenth of the range of confidence."""
    from matplotlib.figure import Figure

    tenths: dict[int, list[tuple[float, bool]]] = defaultdict(list)
    for pair, found in zip(gold, edits, strict=True):
        for edit in found:
            tenths[min(9, int(10 * edit.confidence))].append(
                (edit.confidence, is_right(pair, edit))
            )
    confidences, precisions = [], []
    for _, judged in sorted(tenths.items()):
        confidences.append(mean(confidence for confidence, _ in judged))
        precisions.append(mean(right for _, right in judged))
        print(f"{len(judged)} edits at {confidences[-1]:.2f}: {precisions[-1]:.2f} are right")
    figure = Figure(figsize=(4, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="0.8")
    axes.plot(confidences, precisions, "o-")
    axes.set(xlabel="Confidence", ylabel="Share of edits that are right", xlim=(0, 1), ylim=(0, 1))
    figure.savefig(path, dpi=90)


def main() -> None:
    parser = argparse.ArgumentParser(description="Strict sentence correction at each threshold.")
    parser.add_argument("gold")
    parser.add_argument("output")
    parser.add_argument("--at", nargs="+", type=float, default=[0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9])
    parser.add_argument("--plot", metavar="PNG", help="also draw confidence against precision")
    args = parser.parse_args()

    gold = [record.example for record in read_pairs(args.gold, Report())]
    results = [json.loads(line.text) for line in read_lines(args.output)]
    edits = [[Edit(**fields) for fields in result["edits"]] for result in results]
    print("| Threshold | Precision | Recall | F1 | Clean sentences changed |")
    print("|---" * 5 + "|")
    for least in args.at:
        print(table_row(gold, edits, least))
    if args.plot:
        plot(gold, edits, args.plot)


if __name__ == "__main__":
    main()
