"""Running the real commands."""

import math
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
USER_DIR = ["--user-dir", ROOT / "chinese_nlp_plugin"]
ENVIRONMENT = os.environ | {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "OMP_NUM_THREADS": "1",
    "CUDA_VISIBLE_DEVICES": "",
    "PYTHONUTF8": "1",
}
TINY_LSE = [
    *("--encoder-layers=1", "--encoder-embed-dim=32", "--encoder-ffn-embed-dim=64"),
    *("--decoder-layers=1", "--encoder-attention-heads=2", "--decoder-attention-heads=2"),
]


def run(*command, stdin="", status=0, **variables):
    done = subprocess.run(
        list(map(str, command)),
        input=stdin.encode(),
        capture_output=True,
        env=ENVIRONMENT | {name: str(value) for name, value in variables.items()},
        cwd=ROOT,
    )
    output = done.stdout.decode()
    assert done.returncode == status, (output + done.stderr.decode())[-4000:]
    return output if status == 0 else done.stderr.decode()


def fairseq(command, *arguments, **options):
    return run(f"fairseq-{command}", *arguments, *USER_DIR, **options)


def hypotheses(output):
    """The ``D-`` lines in the order of their ids, each of which must occur once."""
    found = sorted((int(n), text) for n, text in re.findall(r"(?m)^D-(\d+)\t[^\t]*\t(.*)$", output))
    assert [number for number, _ in found] == list(range(len(found)))
    return [text for _, text in found]


def positional_scores(output):
    """The ``P-`` lines in the order of their ids, as natural logarithms."""
    found = sorted((int(n), row.split()) for n, row in re.findall(r"(?m)^P-(\d+)\t(.*)$", output))
    return [[float(score) * math.log(2) for score in row] for _, row in found]


def validations(output):
    """The figures of each validation in a log."""
    lines = re.findall(r"valid on '\w+' subset \| (.*)", output)
    return [{k: float(v) for k, v in map(str.split, line.split(" | "))} for line in lines]
