"""Sort the published typos into those to train on and those to fit the reranker on.

The reranker must see typos that are new to the network, so a quarter of the projects are held out
whole. OUT gets train.jsonl and text/ of the others, and held-out/ and documents/ with a file for
each of these.
"""

import argparse
import json
import shutil
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import safetensors.numpy

from chinese_nlp_plugin.files import read_lines
from chinese_nlp_plugin.storage.model_folder import RERANKER, SPELLING, open_folder
from chinese_nlp_plugin.storage.word_counts import WordCounts, skeleton
from chinese_nlp_plugin.text.differences import Difference, differences
from chinese_nlp_plugin.text.scripts import as_simplified

Typo = dict[str, str]  # text, corrected and project

CONTEXT = 7  # Characters on each side of a change.
LEAST_GAIN = 6.0  # In nats. By a model-labelled sample, most changes that gain less are taste.
NATS_PER_CHARACTER = 3.0  # What a text gains merely by being shorter.
MOST_REPEATS = 3  # One project's search-and-replace is a matter of its style.


def read_typos(path: Path) -> list[Typo]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def is_held_out(project: str) -> bool:
    return zlib.crc32(project.encode()) % 4 == 0


def gain(text: str, change: Difference, counts: WordCounts) -> float:
    """How much likelier the word counts find the text with the change made."""
    before = text[max(0, change.start - CONTEXT) : change.start]
    after = text[change.end : change.end + CONTEXT]

    def score(middle: str) -> float:
        words = counts.segment(skeleton(as_simplified(before + middle + after)))
        return counts.log_probability(words) + NATS_PER_CHARACTER * len(middle)

    return score(change.right) - score(change.wrong)


def likely_errors(unsure: Iterable[Typo], counts: WordCounts) -> Iterator[Typo]:
    """Those that mend something. A rewording reads about as well before as after."""
    for typo in unsure:
        changes = differences(typo["text"], typo["corrected"])
        if all(gain(typo["text"], change, counts) >= LEAST_GAIN for change in changes):
            yield typo


def without_repeats(typos: Iterable[Typo]) -> Iterator[Typo]:
    """The typos, less those of a change that their project has made several times already."""
    made: Counter[object] = Counter()
    for typo in typos:
        changes = differences(typo["text"], typo["corrected"])
        key = typo["project"], *((change.wrong, change.right) for change in changes)
        made[key] += 1
        if made[key] <= MOST_REPEATS:
            yield typo


def write_typos(path: Path, typos: Iterable[Typo]) -> None:
    lines = [json.dumps(typo, ensure_ascii=False) + "\n" for typo in without_repeats(typos)]
    path.write_text("".join(lines), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("typos", type=Path, help="with train.jsonl, unsure.jsonl, projects/train")
    parser.add_argument("--seen", nargs="*", type=Path, default=[], help="text that is trained on")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()

    for folder in ("text", "held-out", "documents"):
        (args.out / folder).mkdir(parents=True, exist_ok=True)
    counts = WordCounts(safetensors.numpy.load(open_folder(SPELLING).read(RERANKER)))
    sure = read_typos(args.typos / "train.jsonl")
    found = likely_errors(read_typos(args.typos / "unsure.jsonl"), counts)
    trained_on = (typo for typo in (*sure, *found) if not is_held_out(typo["project"]))
    write_typos(args.out / "train.jsonl", trained_on)

    seen = {line.text for file in args.seen for line in read_lines(file)}
    held_out = defaultdict(list)
    for typo in sure:
        if is_held_out(typo["project"]) and typo["corrected"] not in seen:
            held_out[typo["project"].replace("/", "+")].append(typo)
    for project, typos in held_out.items():
        write_typos(args.out / "held-out" / f"{project}.jsonl", typos)

    for file in (args.typos / "projects" / "train").iterdir():
        folder = "documents" if is_held_out(file.stem.replace("+", "/")) else "text"
        shutil.copyfile(file, args.out / folder / file.name)


if __name__ == "__main__":
    main()
