"""Turn a checkpoint or a model into a model folder, an ONNX folder or a folder for fairseq."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from chinese_nlp_plugin.cli import arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="CHECKPOINT|DIR|spelling|entities|entities-small")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--onnx", action="store_true", help="self-contained, in int8")
    form.add_argument("--fairseq", action="store_true", help="model.pt and dictionaries")
    form.add_argument("--half", action="store_true", help="store the weights in fp16")
    parser.add_argument(
        "--min-confidence",
        type=arguments.probability,
        metavar="P",
        help="the threshold that a corrector uses by default (a new model's is 0.5)",
    )
    parser.add_argument(
        "--names",
        metavar="DIR",
        help="the tagger with which an ONNX corrector protects names (default: entities-small)",
    )


def run(args: argparse.Namespace) -> int:
    from chinese_nlp_plugin.checkpoints.export import export
    from chinese_nlp_plugin.storage.model_folder import DEFAULT_NAME_TAGGER

    names = args.names or str(DEFAULT_NAME_TAGGER)
    form = "onnx" if args.onnx else "fairseq" if args.fairseq else "torch"
    for card in export(args.model, args.out, form, args.half, args.min_confidence, names):
        print(f"kept your edited {card}: check that it still fits the model", file=sys.stderr)
    return 0
