"""Measure a corrector on published typos.

A typo is mended if the edits at its place give the corrected text, and shown if the edits or the
suspects do. With --projects, each sentence is also read as a part of its project's text.
"""

from __future__ import annotations

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from chinese_nlp_plugin import Correction, Corrector, Edit
from chinese_nlp_plugin.files import read_lines
from chinese_nlp_plugin.metrics.f1 import percent
from chinese_nlp_plugin.text.differences import differences
from chinese_nlp_plugin.text.editing import apply_edits

Typo = dict[str, str]  # text, corrected and project

REACH = 2  # Which of two like characters is the surplus one is a matter of convention.


def mends(typo: Typo, edits: Iterable[Edit]) -> bool:
    errors = differences(typo["text"], typo["corrected"])
    start, end = errors[0].start - REACH, errors[-1].end + REACH
    at_its_place = [edit for edit in edits if start <= edit.end and edit.start <= end]
    return apply_edits(typo["text"], at_its_place).corrected == typo["corrected"]


def summary(results: Iterable[tuple[Typo, Correction]]) -> str:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for typo, result in results:
        mended = mends(typo, result.edits)
        shown = mended or mends(typo, (*result.edits, *result.suspects))
        safely = mends(typo, [edit for edit in result.edits if edit.safe])
        is_slip = len(typo["text"]) != len(typo["corrected"])
        for group in ("all", *["missing and surplus"] * is_slip):
            counts[group].update(typos=1, mended=mended, shown=shown, safely=safely)
    return "; ".join(
        f"{group} ({n['typos']}): mended {percent(n['mended'], n['typos']):.1f}%, "
        f"by safe edits {percent(n['safely'], n['typos']):.1f}%, "
        f"shown {percent(n['shown'], n['typos']):.1f}%"
        for group, n in counts.items()
    )


def in_their_projects(
    corrector: Corrector, typos: Sequence[Typo], projects: Path
) -> Iterator[tuple[Typo, Correction]]:
    for project in sorted({typo["project"] for typo in typos}):
        its_typos = [typo for typo in typos if typo["project"] == project]
        file = projects / f"{project.replace('/', '+')}.txt"
        prose = [line.text for line in read_lines(file)] if file.exists() else []
        texts = [typo["text"] for typo in its_typos]
        contexts = corrector.pipeline.survey(texts + prose)[: len(texts)]
        yield from zip(its_typos, corrector.pipeline.correct(texts, contexts), strict=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("typos", type=Path, help="JSON Lines of text, corrected and project")
    parser.add_argument("--projects", type=Path, help="a folder with the text of each project")
    parser.add_argument("--model", default="spelling")
    parser.add_argument("--checks", default="spelling,slips")
    args = parser.parse_args()

    corrector = Corrector.load(args.model, checks=args.checks)
    typos = [json.loads(line.text) for line in read_lines(args.typos)]
    alone = corrector.correct_many(typo["text"] for typo in typos)
    print("Each sentence alone:", summary(zip(typos, alone, strict=True)))
    if args.projects:
        print("Within its project:", summary(in_their_projects(corrector, typos, args.projects)))


if __name__ == "__main__":
    main()
