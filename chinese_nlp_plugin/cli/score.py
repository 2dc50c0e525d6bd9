"""Score a system's output against gold data."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterator, Mapping
from typing import Any

from chinese_nlp_plugin.cli import arguments
from chinese_nlp_plugin.errors import InputError

_HEADER = f"{'':<22}{'precision':>10}{'recall':>10}{'F1':>10}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_job(parser)
    parser.add_argument("--gold", required=True, metavar="FILE", help="a corpus, in any format")
    parser.add_argument(
        "--pred",
        required=True,
        metavar="FILE",
        help="the output of chinese-nlp or of fairseq, or a file in a corpus format",
    )
    parser.add_argument("--against", metavar="FILE", help="a second system, for a paired bootstrap")
    parser.add_argument(
        "--gold-labels-only",
        action="store_true",
        help="entities: do not judge the labels that the gold data never marks",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    arguments.add_encoding(parser)


def _row(name: str, figures: Mapping[str, float]) -> str:
    cells = (figures[key] for key in ("precision", "recall", "f1", "accuracy") if key in figures)
    support = f"{figures['support']:>10}" if "support" in figures else ""
    return f"{name:<22}" + "".join(f"{cell:>10.2f}" for cell in cells) + support


def _spelling_table(scores: Mapping[str, Any]) -> Iterator[str]:
    definitions = ("strict", "official", "character")
    yield f"{_HEADER}{'accuracy':>10}"
    for definition in definitions:
        for level in ("correction", "detection"):
            yield _row(f"{definition} {level}", scores[definition][level])
    yield f"\nfalse-positive rate {scores['false_positive_rate']:.2f} (of clean sentences)"
    for name, key in (("chrF", "chrf"), ("BLEU", "bleu")):
        if key in scores:
            yield f"{name} {scores[key]['score']:.2f} ({scores[key]['signature']})"
    yield from (scores[definition]["signature"] for definition in definitions)
    kinds = scores.get("kinds", {})
    if kinds.keys() - {"spelling"}:
        yield f"\n{'kind of error':<22}{'recall':>10}{'support':>10}"
        yield from (_row(kind, figures) for kind, figures in kinds.items())


def _entity_table(scores: Mapping[str, Any]) -> Iterator[str]:
    yield f"{_HEADER}{'support':>10}"
    yield _row("micro", scores["micro"])
    if "outermost" in scores:
        yield _row("micro, outermost only", scores["outermost"])
    yield from (_row(label, figures) for label, figures in scores["types"].items())
    yield f"\n{scores['signature']}"


def run(args: argparse.Namespace) -> int:
    from chinese_nlp_plugin.corpora.formats import predictions
    from chinese_nlp_plugin.corpora.records import Report
    from chinese_nlp_plugin.metrics import entities, f1, spelling

    if args.gold_labels_only and args.job == "spelling":
        raise InputError("--gold-labels-only is for entities")
    read: Any = predictions.read_spelling if args.job == "spelling" else predictions.read_entities
    metric: Any = spelling if args.job == "spelling" else entities
    report = Report()

    def judged(path: str, report: Report) -> tuple[Any, Any]:
        gold, predicted = read(args.gold, path, args.encoding, report)
        if args.gold_labels_only:
            unmarked = entities.labels_in(predicted) - entities.labels_in(gold)
            predicted = entities.without_labels(predicted, unmarked)
        return gold, predicted

    system = judged(args.pred, report)
    scores = metric.score(*system)
    if args.against:
        other = judged(args.against, Report())
        counts = (metric.sentence_counts(*outputs) for outputs in (system, other))
        scores["against"] = f1.paired_bootstrap(*counts)
    for _, event in report.events:
        print(f"chinese-nlp: {event}", file=sys.stderr)
    if args.json:
        print(json.dumps(scores, ensure_ascii=False))
        return 0
    print(f"{scores['sentences']:,} sentences; figures in per cent\n")
    print(*(_spelling_table if args.job == "spelling" else _entity_table)(scores), sep="\n")
    if test := scores.get("against"):
        low, high = test["interval"]
        print(f"\nF1 less that of {args.against}: {test['difference']:+.2f}", end=", ")
        print(f"95% interval {low:+.2f} to {high:+.2f}, p = {test['p_value']:.3f}")
        print(test["signature"])
    return 0
