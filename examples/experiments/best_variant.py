"""Print which of a table's variants has the best validation F1: best_variant.py TABLE [NAME...]"""

import sys
from collections.abc import Sequence
from pathlib import Path

from runs import Run

from chinese_nlp_plugin.storage.model_folder import SPELLING


def best_variant(table: Path, among: Sequence[str] = ()) -> str:
    trained = [log.parent.parent for log in sorted(table.glob("runs/*/1/checkpoints/train.log"))]
    trained = [table / "runs" / name / "1" for name in among] or trained
    runs = [Run(SPELLING, folder, table / "data" / "valid.jsonl") for folder in trained]
    return max(runs, key=Run.validation_f1).folder.parent.name


if __name__ == "__main__":
    print(best_variant(Path(sys.argv[1]), sys.argv[2:]))
