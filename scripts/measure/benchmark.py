"""Time this package beside each baseline, in one run and with the same threads.

python scripts/measure/benchmark.py --spelling sighan15_TestInput.txt --entities msra_test_bio.txt

Run it on an idle machine. docs/speed.md describes the parts.
"""

from __future__ import annotations

import argparse
import logging
import os
import warnings
from unittest import mock

import torch
from benchmarks import networks, starting, throughput

from chinese_nlp_plugin.modules.precision import has_fast_bf16
from chinese_nlp_plugin.storage.recent import Recent

BY_DEFAULT = (
    throughput.correct,
    throughput.tag,
    throughput.small,
    starting.processes,
    starting.taggers,
)
ON_REQUEST = (
    throughput.accuracy,
    networks.decoding,
    networks.training,
    networks.attention,
    networks.training_on,
    throughput.beam,
)
PARTS = {part.__name__: part for part in (*BY_DEFAULT, *ON_REQUEST)}
NEEDS = {
    "spelling": {"correct", "beam", "processes", "accuracy", "decoding", "training_on"},
    "entities": {"tag", "small", "accuracy"},
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Time this package beside its baselines.")
    parser.add_argument("--spelling", nargs="+", help="test sets; only the first is timed")
    parser.add_argument("--entities", help="a test set")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS)[: len(BY_DEFAULT)])
    parser.add_argument("--corrector", default="spelling", metavar="DIR")
    parser.add_argument("--against", metavar="DIR", help="another corrector to time beside it")
    parser.add_argument("--sentences", type=int, default=128, help="how many to time")
    parser.add_argument("--rounds", type=int, default=3, help="a time is the median of so many")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--device", default="cpu")
    args = parser.parse_args()
    for flag, parts in NEEDS.items():
        if getattr(args, flag) is None and (needy := parts.intersection(args.only)):
            parser.error(f"--{flag} is needed for {', '.join(sorted(needy))}")
    return args


def main() -> None:
    args = parse_arguments()
    os.environ["OMP_NUM_THREADS"] = str(args.threads)
    torch.set_num_threads(args.threads)
    logging.disable(logging.CRITICAL)
    warnings.simplefilter("ignore")
    # Every round has the same texts, so the cache of answers must keep none.
    mock.patch.object(Recent, "put", lambda self, entries: None).start()
    abilities = f"VNNI: {throughput.has_vnni()}, bf16: {has_fast_bf16(torch.device(args.device))}"
    print(f"{args.device}, {args.threads} threads, {abilities}")
    for name in args.only:
        print(f"\n{name}")
        for row in PARTS[name](args):
            print(f"  {row}", flush=True)


if __name__ == "__main__":
    main()
