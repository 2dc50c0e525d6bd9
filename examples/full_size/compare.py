"""Train models side by side on OUT/data, score them, and write OUT/results.md."""

from __future__ import annotations

import argparse
import math
import sys
from pathlib import Path

import score_table
from model_run import CommandError, ModelRun
from rounds import side_by_side, train_in_rounds

from chinese_nlp_plugin.cli.arguments import positive
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import replacing_file
from chinese_nlp_plugin.storage.model_folder import ENTITIES, SPELLING

TASKS = {SPELLING: "spelling_correction", ENTITIES: "entity_tagging"}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("job", choices=TASKS)
    parser.add_argument("gold", help="the test set, whose sentences are in OUT/test.txt")
    parser.add_argument("out", type=Path)
    parser.add_argument("--title", required=True)
    parser.add_argument("--user-dir", required=True)
    parser.add_argument("--updates", type=positive, required=True, help="of a whole run")
    parser.add_argument("--model", action="append", required=True, metavar="NAME=FLAGS")
    parser.add_argument("--jobs", type=positive, help="models at a time (default: all)")
    parser.add_argument("--deadline", type=float, default=math.inf, help="a Unix time")
    parser.add_argument("--average", type=positive, help="best checkpoints of a whole run")
    parser.add_argument("--flags", nargs=argparse.REMAINDER, help="for fairseq-train")
    return parser.parse_args()


def compare(args: argparse.Namespace) -> str:
    """The page of results."""
    flags = dict(model.split("=", 1) for model in args.model)
    runs = [
        ModelRun(args.out, name, args.user_dir, [*args.flags, *own.split()])
        for name, own in flags.items()
    ]
    jobs = args.jobs or len(runs)
    train_in_rounds(runs, jobs, args.updates, args.deadline)

    # Early in a run the checkpoints are far apart, and their mean is worse than the last.
    is_finished = all(run.progress().updates >= args.updates for run in runs)
    best = args.average if is_finished else None
    begun = [run for run in runs if run.progress().updates]
    side_by_side(begun, jobs, lambda run: run.decode(TASKS[args.job], best))

    counts = {run.name: score_table.sentence_counts(args.job, args.gold, run) for run in begun}
    scored = f"the mean of up to {best} best checkpoints" if best else "the last checkpoint"
    head = f"# {args.title}\n\nThe test scores are those of {scored}.\n"
    return "\n".join([head, *score_table.lines(runs, counts, args.updates), ""])


if __name__ == "__main__":
    arguments = parse_arguments()
    try:
        page = compare(arguments)
    except (CommandError, InputError) as error:
        sys.exit(str(error))
    with replacing_file(arguments.out / "results.md") as file:
        file.write(page.encode())
    print(f"\n{page}", end="")
