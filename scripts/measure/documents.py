"""Measure the precision of each rule on whole documents.

    python scripts/measure/documents.py find DATA/documents --split tune > findings.jsonl
    python scripts/measure/documents.py sample findings.jsonl --size 20 > sample.tsv
    python scripts/measure/documents.py score findings.jsonl sample.tsv

Before scoring, put 1 or 0 in the sample's column ``right``: 1 if an editor would make the change
or, for a suspect, would mend the place. Other options of ``find`` go to ``chinese-nlp proofread``.
"""

from __future__ import annotations

import argparse
import csv
import json
import random
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

CONTEXT = 30  # Characters that are shown on each side of a finding.
COLUMNS = "right", "rule", "action", "confidence", "context", "place"

Row = dict[str, Any]
Stratum = tuple[str, str]  # A rule, and what its findings are: safe, unsafe or suspect.


def read_tsv(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, dialect="excel-tab"))


def folders(root: Path, split: str | None) -> list[str]:
    """Return the folders that sources.tsv lists for the split, or else the whole of ``root``."""
    if split is None:
        return [str(root)]
    sources = read_tsv(root / "sources.tsv")
    return [str(root / source["folder"]) for source in sources if source["split"] == split]


def findings_in(line: Row, root: Path) -> Iterator[Row]:
    """Yield a row for each edit and suspect in a line of the command's ``jsonl``."""
    text, file = line["text"], Path(line["file"]).relative_to(root).as_posix()
    actions = [(each, "safe" if each.get("safe") else "unsafe") for each in line["edits"]]
    for edit, action in (*actions, *((each, "suspect") for each in line["suspects"])):
        start, end = edit["start"], edit["end"]
        before, after = text[max(0, start - CONTEXT) : start], text[end : end + CONTEXT]
        context = " ".join(f"{before}⟦{edit['original']}→{edit['replacement']}⟧{after}".split())
        place = f"{file}:{line['line']}:{start + 1}"
        yield edit | {"action": action, "context": context, "place": place}


def find(root: Path, split: str | None, options: list[str]) -> None:
    """Print every finding. Each folder is a project with a run, and a summary, of its own."""
    command = [sys.executable, "-m", "chinese_nlp_plugin", "proofread", "--format", "jsonl"]
    for folder in folders(root, split):
        arguments = [*command, *options, folder]
        with subprocess.Popen(arguments, stdout=subprocess.PIPE, encoding="utf-8") as process:
            for line in process.stdout or ():
                for finding in findings_in(json.loads(line), root):
                    print(json.dumps(finding, ensure_ascii=False))


def by_stratum(rows: Iterable[Row]) -> dict[Stratum, list[Row]]:
    strata = defaultdict(list)
    for row in rows:
        strata[row["rule"], row["action"]].append(row)
    return dict(sorted(strata.items()))


def read_findings(path: Path) -> dict[Stratum, list[Row]]:
    with path.open(encoding="utf-8") as lines:
        return by_stratum(map(json.loads, lines))


def sample(findings: Path, size: int, seed: int) -> None:
    """Print up to ``size`` findings of each stratum, drawn at random."""
    writer = csv.DictWriter(
        sys.stdout, COLUMNS, extrasaction="ignore", dialect="excel-tab", lineterminator="\n"
    )
    writer.writeheader()
    for stratum, rows in read_findings(findings).items():
        rng = random.Random(f"{seed} {stratum}")
        writer.writerows(rng.sample(rows, min(size, len(rows))))


def score(findings: Path, labelled: Path) -> None:
    """Print each stratum's precision, and that of each action with its strata weighted by size."""
    labels = by_stratum(row for row in read_tsv(labelled) if row["right"])
    estimates: dict[str, list[tuple[int, float]]] = defaultdict(list)
    print("| Rule | Action | Findings | Read | Right |\n|---|---|---|---|---|")
    for (rule, action), rows in read_findings(findings).items():
        read = [int(row["right"]) for row in labels.get((rule, action), ())]
        print(f"| `{rule}` | {action} | {len(rows)} | {len(read)} | {sum(read)} |")
        if read:
            estimates[action].append((len(rows), len(rows) * sum(read) / len(read)))
    for action, strata in sorted(estimates.items()):
        total, right = map(sum, zip(*strata, strict=True))
        print(f"| All that were sampled | {action} | {total} | | {right / total:.1%} |")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    steps = parser.add_subparsers(dest="step", required=True)
    finding, sampling, scoring = map(steps.add_parser, ("find", "sample", "score"))
    finding.add_argument("folder", type=Path)
    finding.add_argument("--split", help="only the folders of this split in sources.tsv")
    for step in (sampling, scoring):
        step.add_argument("findings", type=Path)
    sampling.add_argument("--size", type=int, default=20, help="for each rule and action")
    sampling.add_argument("--seed", type=int, default=0)
    scoring.add_argument("sample", type=Path)
    args, options = parser.parse_known_args()
    if args.step == "find":
        find(args.folder.resolve(), args.split, options)
    elif options:
        parser.error(f"unrecognized arguments: {' '.join(options)}")
    elif args.step == "sample":
        sample(args.findings, args.size, args.seed)
    else:
        score(args.findings, args.sample)


if __name__ == "__main__":
    main()
