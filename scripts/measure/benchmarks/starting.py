"""The time from a process's start to its first answer, and its peak memory."""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import partial

from benchmarks.measuring import Rows, median_times, sample, spelling_set, timed, verdict
from benchmarks.throughput import bert_baseline
from chinese_nlp_plugin import Corrector
from chinese_nlp_plugin.modules.base_encoder import DEFAULT_BASE
from chinese_nlp_plugin.runtimes.cache import FOLDER_VARIABLE

_BASELINE = f"""
import torch, transformers as t
tokenizer = t.AutoTokenizer.from_pretrained({DEFAULT_BASE!r}, local_files_only=True)
model = t.BertForMaskedLM.from_pretrained({DEFAULT_BASE!r}, local_files_only=True)
with torch.no_grad():
    print(model(**tokenizer(input(), return_tensors="pt")).logits.argmax(-1))
"""
# A child inherits its parent's peak memory, so a small process starts the one that is measured.
_MEASURED = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
# It needs an edit, so that the tagger that protects names is loaded and asked too.
_FIRST_SENTENCE = "我今天很高心，想去公园散步。"


def _run(arguments: Sequence[str], texts: Sequence[str], **variables: str) -> float:
    """Give the texts to Python run with these arguments, and return its peak memory in GiB."""
    done = subprocess.run(
        [sys.executable, "-c", _MEASURED, sys.executable, *arguments],
        input="".join(f"{text}\n" for text in texts).encode(),
        env=os.environ | variables,
        capture_output=True,
        check=True,
    )
    return int(done.stdout) / (2**30 if sys.platform == "darwin" else 2**20)


def processes(args: argparse.Namespace) -> Rows:
    """``correct`` with a warm cache, with an empty one, and in torch."""
    texts = [pair.text for pair in sample(spelling_set(args.spelling[0]), 64)]
    ours = ["-m", "chinese_nlp_plugin", "correct", "--model", args.corrector]
    bert_baseline("BertForMaskedLM", "cpu")  # Downloads what the timed process reads offline.
    Corrector.load(args.corrector).correct(_FIRST_SENTENCE)  # Warms the cache.

    starts = [partial(_run, command, [_FIRST_SENTENCE]) for command in (["-c", _BASELINE], ours)]
    baseline, warm = median_times(starts, args.rounds)
    ratio, peak = warm / baseline, _run(ours, texts)
    yield f"BertForMaskedLM: first answer in {baseline:.2f} s"
    yield f"correct: first answer in {warm:.2f} s, {ratio:.2f}x {verdict(ratio, most=0.25)}"
    yield f"correct: peak memory {peak:.2f} GiB {verdict(peak, most=0.6)}"

    with tempfile.TemporaryDirectory() as empty:
        once = {
            "correct, first use": partial(_run, ours, **{FOLDER_VARIABLE: empty}),
            "correct --runtime torch": partial(_run, [*ours, "--runtime", "torch"]),
        }
        for name, run in once.items():
            seconds, peak = timed(partial(run, [_FIRST_SENTENCE]))
            start = f"first answer in {seconds:.1f} s, {seconds / baseline:.2f}x"
            yield f"{name}: {start}, peak memory {peak:.2f} GiB"


def taggers(args: argparse.Namespace) -> Rows:
    """``tag`` with each shipped model, and a warm cache."""
    command = [sys.executable, "-m", "chinese_nlp_plugin", "tag", "--text", _FIRST_SENTENCE]
    starts = [
        partial(subprocess.run, [*command, "--model", model], capture_output=True, check=True)
        for model in ("entities", "entities-small")
    ]
    for start in starts:
        start()  # Warms the cache.
    large, small = median_times(starts, args.rounds)
    ratio = small / large
    yield f"entities: first answer in {large:.2f} s"
    yield f"entities-small: first answer in {small:.2f} s, {ratio:.2f}x {verdict(ratio, most=0.5)}"
