"""Average the best checkpoints of a training run."""

from __future__ import annotations

import argparse

from chinese_nlp_plugin.cli import arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("save_dir", metavar="SAVE_DIR", help="fairseq-train's --save-dir")
    parser.add_argument(
        "--best", type=arguments.positive, default=5, metavar="N", help="how many (default: 5)"
    )
    parser.add_argument("--out", required=True, metavar="FILE")


def run(args: argparse.Namespace) -> int:
    from chinese_nlp_plugin.checkpoints.average import average, rank
    from chinese_nlp_plugin.checkpoints.files import write_checkpoint

    best = rank(args.save_dir)[: args.best]
    write_checkpoint(average([checkpoint.path for checkpoint in best]), args.out)
    for checkpoint in best:
        print(f"{checkpoint.score:g} at update {checkpoint.updates}: {checkpoint.path}")
    short = (
        f" (only so many are there, of the {args.best} asked for)" if len(best) < args.best else ""
    )
    print(f"{args.out} is the mean of these {len(best)}{short}")
    return 0
