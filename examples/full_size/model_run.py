"""One model's training and decoding, by fairseq's own commands."""

from __future__ import annotations

import math
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from chinese_nlp_plugin.checkpoints.files import read_checkpoint

DECODING = "--beam=8", "--max-tokens=4096", "--buffer-size=10000", "--autocast", "--num-workers=0"


class CommandError(Exception):
    """A command has failed. The message has its own account of why."""


class Progress(NamedTuple):
    """How far a run has got, over all the calls that have trained it."""

    updates: int = 0
    seconds: float = 0.0
    validation_f1: float = math.nan


@dataclass(frozen=True)
class ModelRun:
    """A model that ``fairseq-train`` trains with ``flags``, from OUT/data into OUT/NAME."""

    out: Path
    name: str
    user_dir: str
    flags: Sequence[str]

    @property
    def folder(self) -> Path:
        return self.out / self.name

    @property
    def last_checkpoint(self) -> Path:
        return self.folder / "checkpoint_last.pt"

    @property
    def test_output(self) -> Path:
        return self.folder / "test.out"

    def progress(self) -> Progress:
        if not self.last_checkpoint.exists():
            return Progress()
        state = read_checkpoint(self.last_checkpoint)
        updates, extra = state["optimizer_history"][-1]["num_updates"], state["extra_state"]
        score = math.nan if extra["val_loss"] is None else extra["val_loss"]
        return Progress(updates, extra["previous_training_time"], score)

    def train(self, updates: int, seconds: float) -> None:
        """Go on until the run has so many updates in all, or until so many more seconds pass."""
        done = self.progress()
        if done.updates >= updates or seconds <= 0:
            return  # fairseq would make one update before it looked at its limits.
        hours = (done.seconds + seconds) / 3600  # fairseq counts those of earlier calls too.
        limits = f"--max-update={updates}", f"--stop-time-hours={hours}"
        self._fairseq("train", "train.log", *self.flags, *limits, f"--save-dir={self.folder}")

    def decode(self, task: str, best: int | None) -> None:
        """Decode OUT/test.txt with the mean of so many best checkpoints, or else with the last."""
        checkpoint = self.folder / "average.pt" if best else self.last_checkpoint
        if best:
            options = str(self.folder), f"--best={best}", f"--out={checkpoint}"
            self._call("train.log", "chinese-nlp", "average", *options)
        self.test_output.unlink(missing_ok=True)
        options = f"--task={task}", f"--path={checkpoint}", f"--input={self.out / 'test.txt'}"
        self._fairseq("interactive", self.test_output.name, *options, *DECODING)

    def _fairseq(self, command: str, log_name: str, *flags: str) -> None:
        data, plugin = str(self.out / "data"), f"--user-dir={self.user_dir}"
        self._call(log_name, f"fairseq-{command}", data, plugin, *flags)

    def _call(self, log_name: str, *command: str) -> None:
        log = self.folder / log_name
        self.folder.mkdir(exist_ok=True)
        with log.open("ab") as file:
            done = subprocess.run(command, stdout=file, stderr=subprocess.PIPE)
        if done.returncode:
            cause = "".join(done.stderr.decode(errors="replace").splitlines(keepends=True)[-30:])
            raise CommandError(f"{cause}{self.name}: {command[0]} failed; its log is {log}")
