"""The folder that ``chinese-nlp prepare`` writes and the fairseq tasks read."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from chinese_nlp_plugin.corpora.formats.json_records import json_objects, string_field
from chinese_nlp_plugin.corpora.formats.tagged_corpora import parse_tagging
from chinese_nlp_plugin.corpora.records import Example, Report
from chinese_nlp_plugin.errors import InputError, check_version
from chinese_nlp_plugin.files import Line, StrPath, check_replaceable, read_lines, replacing_folder
from chinese_nlp_plugin.results import Tagging
from chinese_nlp_plugin.text.differences import Pair

FORMAT_VERSION = 1
MANIFEST, REPORT = "prepared.json", "report.txt"
CLEAN = "clean"  # The split that holds text to corrupt.

_OURS = re.compile(r"(train|valid|test|clean)\.jsonl|prepared\.json|report\.txt")


def _as_json(example: Pair | Tagging) -> str:
    value = asdict(example)
    for entity in value.get("entities", ()):
        del entity["confidence"], entity["value"]
    return json.dumps(value, ensure_ascii=False)


def check_out(out: StrPath) -> None:
    """Refuse to write where that would replace anything but earlier prepared data."""
    if any(Path(out).glob("[!.]*")) and not is_prepared(out):
        raise InputError("will not replace a folder that is not prepared data", out)
    check_replaceable(out, _OURS)


def write(out: StrPath, job: str, splits: Mapping[str, Sequence[Example]], report: Report) -> None:
    """Write the folder, all or nothing."""
    check_out(out)
    sentences = {split: len(examples) for split, examples in splits.items() if examples}
    manifest = {"format_version": FORMAT_VERSION, "job": job, "sentences": sentences}
    files = {f"{split}.jsonl": list(map(_as_json, splits[split])) for split in sentences}
    files[MANIFEST] = [json.dumps(manifest, indent=2)]
    files[REPORT] = [event for _, event in report.events]
    with replacing_folder(out, _OURS) as folder:
        for name, lines in files.items():
            text = "".join(f"{line}\n" for line in lines)
            (folder / name).write_bytes(text.encode(errors="backslashreplace"))  # For file names.


def is_prepared(folder: StrPath) -> bool:
    """Return whether ``chinese-nlp prepare`` made this folder."""
    return Path(folder, MANIFEST).is_file()


class PreparedData:
    """A prepared folder, opened for ``job``."""

    def __init__(self, folder: StrPath, job: str) -> None:
        self._folder = Path(folder)
        if not is_prepared(folder):
            raise InputError(f"no {MANIFEST}; make it with `chinese-nlp prepare {job}`", folder)
        try:
            manifest = json.loads((self._folder / MANIFEST).read_bytes())
            version, prepared_for = manifest["format_version"], manifest["job"]
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"damaged: {error}", self._folder / MANIFEST) from None
        check_version(version, folder, FORMAT_VERSION)
        if prepared_for != job:
            raise InputError(f"this data is prepared for {prepared_for}, not for {job}", folder)

    def has(self, split: str) -> bool:
        """Return whether the split exists."""
        return (self._folder / f"{split}.jsonl").is_file()

    def _objects(self, split: str) -> list[tuple[Line, dict[str, Any]]]:
        return list(json_objects(read_lines(self._folder / f"{split}.jsonl", "utf-8")))

    def pairs(self, split: str) -> list[Pair]:
        """Read a split of spelling data."""
        return [
            Pair(string_field(line, value, "text"), string_field(line, value, "corrected"))
            for line, value in self._objects(split)
        ]

    def taggings(self, split: str) -> list[Tagging]:
        """Read a split of entity data."""
        return [parse_tagging(line, value, Report()) for line, value in self._objects(split)]
