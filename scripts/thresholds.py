"""How precision and recall trade with --min-confidence, from one run at a low threshold.

chinese-nlp correct --min-confidence 0 --format jsonl < sentences.txt > output.jsonl
python scripts/thresholds.py GOLD output.jsonl
"""

from __future__ import annotations

import argparse
import json

from chinese_nlp_plugin import Edit
from chinese_nlp_plugin.corpora.formats.spelling import read_pairs
from chinese_nlp_plugin.corpora.records import Report
from chinese_nlp_plugin.files import read_lines
from chinese_nlp_plugin.metrics.f1 import percent, precision_recall_f1
from chinese_nlp_plugin.metrics.spelling import false_alarms, sentence_counts
from chinese_nlp_plugin.text.annotations import apply_edits


def main() -> None:
    parser = argparse.ArgumentParser(description="Strict sentence correction at each threshold.")
    parser.add_argument("gold")
    parser.add_argument("output")
    parser.add_argument("--at", nargs="+", type=float, default=[0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9])
    args = parser.parse_args()

    gold = [record.example for record in read_pairs(args.gold, Report())]
    results = [json.loads(line.text) for line in read_lines(args.output)]
    print(
        "| Threshold | Precision | Recall | F1 | Clean sentences changed |",
        "|---" * 5 + "|",
        sep="\n",
    )
    for least in args.at:
        outputs = [
            apply_edits(
                r["text"], (Edit(**e) for e in r["edits"] if e["confidence"] >= least)
            ).corrected
            for r in results
        ]
        figures = precision_recall_f1(*sentence_counts(gold, outputs).sum(axis=0)).values()
        cells = " | ".join(f"{figure:.1f}" for figure in figures)
        print(f"| {least:g} | {cells} | {percent(*false_alarms(gold, outputs)):.1f}% |")


if __name__ == "__main__":
    main()
