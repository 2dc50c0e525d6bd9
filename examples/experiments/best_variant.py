"""Print the name of a table's variant with the best validation F1: best_variant.py TABLE"""

import sys
from pathlib import Path

from runs import Run

from chinese_nlp_plugin.storage.model_folder import SPELLING


def best_variant(table: Path) -> str:
    trained = [log.parent.parent for log in sorted(table.glob("runs/*/1/checkpoints/train.log"))]
    runs = [Run(SPELLING, folder, table / "data" / "valid.jsonl") for folder in trained]
    return max(runs, key=Run.validation_f1).folder.parent.name


if __name__ == "__main__":
    print(best_variant(Path(sys.argv[1])))
