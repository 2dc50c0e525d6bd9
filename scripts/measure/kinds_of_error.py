"""Sort the errors of a corpus of pairs by kind.

With --output, give a corrector's recall of each kind. With --synthetic, set the shares beside
those of the errors that training would make in a clean text.
"""

from __future__ import annotations

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence

from chinese_nlp_plugin.corpora.formats.spelling_corpora import read_pairs
from chinese_nlp_plugin.corpora.records import Report
from chinese_nlp_plugin.corpora.synthesis.epochs import EpochMix
from chinese_nlp_plugin.corpora.synthesis.lexicon import lexicon
from chinese_nlp_plugin.files import read_lines
from chinese_nlp_plugin.metrics.f1 import percent
from chinese_nlp_plugin.text import sounds
from chinese_nlp_plugin.text.differences import Difference, Pair, differences
from chinese_nlp_plugin.text.shapes import look_alike

# The rates of examples/spelling/train.sh.
ERROR_RATE, SLIP_RATE = 0.05, 0.045


def likeness(wrong: str, right: str) -> str:
    """What two characters have in common. Sound comes before shape."""
    if {wrong, right} <= set("的地得"):
        return "的, 地 and 得"
    sound = sounds.closest(sounds.readings(wrong), sounds.readings(right))
    if sound == sounds.Sound.SAME:
        return "the same sound"
    if sound != sounds.Sound.UNRELATED:
        return "a like sound"
    if look_alike(wrong, right):
        return "a like shape"
    return "neither"


def kinds_of(error: Difference, text: str) -> Iterator[str]:
    """The error's own kind, and for wrong characters each finer one that it belongs to."""
    yield error.kind
    if error.kind != "spelling":
        return
    if len(error.wrong) > 1:
        yield "spelling: several characters in a row"
    else:
        yield f"spelling: {likeness(error.wrong, error.right)}"
    words = [(start, word) for start, word in lexicon().han_words(text) if len(word) > 1]
    if any(start <= error.start and error.end <= start + len(word) for start, word in words):
        yield "spelling, and it makes another word"


def count_kinds(pairs: Sequence[Pair], outputs: Sequence[str] | None = None) -> Counter[str]:
    """How many errors are of each kind: all, or only those that the outputs mend."""
    counts: Counter[str] = Counter()
    for number, pair in enumerate(pairs):
        errors = differences(pair.text, pair.corrected)
        if outputs is not None:
            made = differences(pair.text, outputs[number])
            errors = [error for error in errors if error in made]
        counts.update(kind for error in errors for kind in ("all", *kinds_of(error, pair.text)))
    return counts


def synthetic_pairs(real: Sequence[Pair], clean: Sequence[Pair]) -> list[Pair]:
    """The clean sentences with one epoch's errors, whose confusions are learnt from ``real``."""
    mix = EpochMix(
        real,
        clean,
        real_per_epoch=0,
        clean_per_epoch=None,
        error_rate=ERROR_RATE,
        real_error_rate=0,
        clean_share=0,
        seed=1,
        slip_rate=SLIP_RATE,
    )
    return mix(epoch=1)


def pairs_in(paths: Sequence[str]) -> list[Pair]:
    return [record.example for path in paths for record in read_pairs(path, Report())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", nargs="+", help="files of pairs")
    parser.add_argument("--output", nargs="+", help="from `correct --format jsonl`, one for each")
    parser.add_argument("--synthetic", nargs="+", metavar="CLEAN", help="files of clean text")
    args = parser.parse_args()

    gold = pairs_in(args.gold)
    real = count_kinds(gold)
    columns = {"Share": {kind: percent(count, real["all"]) for kind, count in real.items()}}
    if args.output:
        lines = [line for path in args.output for line in read_lines(path)]
        mended = count_kinds(gold, [json.loads(line.text)["corrected"] for line in lines])
        columns["Recall"] = {kind: percent(mended[kind], real[kind]) for kind in real}
    if args.synthetic:
        made = count_kinds(synthetic_pairs(gold, pairs_in(args.synthetic)))
        columns["Synthetic share"] = {kind: percent(made[kind], made["all"]) for kind in real}

    print("| Kind | Errors |", " | ".join(columns), "|")
    print("|---" * (2 + len(columns)) + "|")
    for kind in sorted(real):
        cells = " | ".join(f"{column[kind]:.1f}%" for column in columns.values())
        print(f"| {kind} | {real[kind]:,} | {cells} |")


if __name__ == "__main__":
    main()
