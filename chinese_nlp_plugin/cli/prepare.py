"""Turn raw corpora into a folder for fairseq-train."""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from chinese_nlp_plugin.cli import arguments
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.results import Tagging
from chinese_nlp_plugin.text.splitting import WINDOW


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_job(parser)
    for name, help in {
        "--train": "training corpora; one that is named twice counts twice",
        "--valid": "validation corpora (default: cut from the training data)",
        "--test": "test corpora (default: none for spelling; cut for entities)",
        "--exclude": "corpora whose sentences must not be trained on",
        "--text": "spelling: files or folders of clean text, to corrupt during training",
    }.items():
        parser.add_argument(
            name, nargs="+", action=arguments.Paths, default=[], metavar="FILE", help=help
        )
    parser.add_argument("--out", required=True, metavar="DIR")
    parser.add_argument("--simplify", action="store_true", help="spelling: simplify with OpenCC")
    for split in ("valid", "test"):
        help = f"sentences, or a share, to cut for {split} (default: 5%%, at most 2,000)"
        parser.add_argument(f"--{split}-size", type=arguments.size, metavar="N", help=help)
    parser.add_argument(
        "--train-size", type=arguments.positive, metavar="N", help="keep a sample of N sentences"
    )
    parser.add_argument(
        "--keep-easy",
        type=arguments.probability,
        default=1.0,
        metavar="P",
        help="share to keep of the training sentences with no error, or no rare entity",
    )
    parser.add_argument(
        "--text-limit",
        type=arguments.positive,
        metavar="N",
        help="characters to take of each --text",
    )
    parser.add_argument(
        "--max-length",
        type=arguments.positive,
        default=WINDOW,
        metavar="N",
        help="split longer sentences (default: %(default)s characters)",
    )
    parser.add_argument("--seed", type=int, default=1, help="for the cuts (default: 1)")
    arguments.add_encoding(parser)


def _describe(examples: Sequence[Any]) -> str:
    size = f"{len(examples):,} sentences, {sum(len(e.text) for e in examples):,} characters"
    if not isinstance(examples[0], Tagging):
        return f"{size}, {sum(e.text != e.corrected for e in examples):,} with errors"
    labels = Counter(entity.label for example in examples for entity in example.entities)
    return ", ".join([size, *(f"{count:,} {label}" for label, count in sorted(labels.items()))])


def run(args: argparse.Namespace) -> int:
    from chinese_nlp_plugin.corpora.preparation import prepared
    from chinese_nlp_plugin.corpora.preparation.entities import prepare_entities
    from chinese_nlp_plugin.corpora.preparation.spelling import prepare_spelling
    from chinese_nlp_plugin.corpora.preparation.splits import Sources
    from chinese_nlp_plugin.corpora.records import Report

    if args.job == "entities" and (args.text or args.simplify):
        raise InputError("--text and --simplify are for spelling")
    if not (args.train or args.text or args.test):
        raise InputError("give the training data with --train")
    prepared.check_out(args.out)
    sources = Sources(**{field.name: getattr(args, field.name) for field in fields(Sources)})
    report = Report()
    records: dict[str, Any] = (
        prepare_spelling(sources, args.text, args.simplify, report)
        if args.job == "spelling"
        else prepare_entities(sources, report)
    )
    splits = {name: [record.example for record in kept] for name, kept in records.items() if kept}
    prepared.write(args.out, args.job, splits, report)
    for name, examples in splits.items():
        print(f"{name}: kept {_describe(examples)}")
    for reason, count in report.counts().items():
        print(f"{count:,} {reason}")
    if report.events:
        print(f"{Path(args.out, prepared.REPORT)} gives the file and line of each")
    return 0
