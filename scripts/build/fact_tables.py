"""Rebuild the tables of the checks ``numbers`` and ``facts`` from a folder of lexicons.

    python scripts/build/fact_tables.py LEXICONS

| Read | Made by | Written |
| official/reign_eras.tsv | Yuk Tung Liu (ytliu0/ChineseCalendar); facts | numbers/eras.txt |
| official/law_titles.tsv | LawRefBook/Laws; facts | text/laws.txt |
| divisions/history.csv | yescallop/areacodes; CC0 | facts/divisions.txt |
"""

from __future__ import annotations

import argparse
import csv
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import chinese_nlp_plugin

IN_USE = 9999
RANKS = tuple("省市县区州盟旗")


class Record(NamedTuple):
    """A row of history.csv: one code, for as long as its name and its parent stayed the same."""

    code: str
    province: str
    prefecture: str
    name: str
    since: int
    until: int
    heirs: tuple[str, ...]  # The codes that took over its land when it ended.


def first_columns(path: Path, count: int) -> list[list[str]]:
    return [line.split("\t")[:count] for line in path.read_text(encoding="utf-8").splitlines()]


def era_rows(lexicons: Path) -> Iterator[str]:
    yield "# The name of an era, its first year and its last."
    yield from map(" ".join, first_columns(lexicons / "official/reign_eras.tsv", 3))


def law_rows(lexicons: Path) -> Iterator[str]:
    yield "# Titles of laws and regulations in force in April 2025, without 中华人民共和国."
    titles = first_columns(lexicons / "official/law_titles.tsv", 1)
    yield from sorted({title.split()[0] for (title,) in titles})  # 民法典 comes in its parts.


def read_records(path: Path) -> Iterator[Record]:
    with path.open(encoding="utf-8-sig", newline="") as lines:
        _, *rows = csv.reader(lines)
    for code, province, prefecture, name, _, _, since, until, heirs in rows:
        last_heirs = tuple(heir for heir in heirs.split(";") if heir and "[" not in heir)
        parent = prefecture if prefecture not in ("", "直辖") else province
        yield Record(code, province, parent, name, int(since), int(until or IN_USE), last_heirs)


def successors(record: Record, by_code: dict[str, list[Record]]) -> set[Record]:
    """Return the divisions in use that have come of this one."""
    if record.until == IN_USE:
        return {record}
    return {
        successor
        for code in record.heirs or [record.code]
        for heir in by_code[code]
        if heir.since <= record.until < heir.until
        for successor in successors(heir, by_code)
    }


def division_rows(lexicons: Path) -> Iterator[str]:
    yield "# A province, a prefecture (or the province again), and the counties that it has had"
    yield "# since 1981. One that has ended or left is NAME:YEAR, or NAME:YEAR:SUCCESSOR."
    records = sorted(read_records(lexicons / "divisions/history.csv"), key=lambda r: r.until)
    by_code = defaultdict(list)
    for record in records:
        by_code[record.code].append(record)
    groups: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for record in records:  # Of those with one name and parent, the latest stays.
        if not record.name.endswith(
            RANKS
        ):  # 南沙群岛 was a county's name, and still names islands.
            continue
        is_head = record.code.endswith("00")
        fields = [record.name]
        if record.until != IN_USE:
            names = {successor.name for successor in successors(record, by_code)}
            fields += [str(record.until), *(names if len(names) == 1 else ())]
        groups[record.province, record.prefecture]["" if is_head else record.name] = ":".join(
            fields
        )
    for (province, prefecture), members in sorted(groups.items()):
        head = members.pop("", prefecture)
        yield " ".join([province, head, *sorted(members.values())])


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the tables of eras, laws and divisions.")
    parser.add_argument("lexicons", type=Path)
    lexicons = parser.parse_args().lexicons
    tables = {
        "proofreading/checks/numbers/eras.txt": era_rows,
        "text/laws.txt": law_rows,
        "proofreading/checks/facts/divisions.txt": division_rows,
    }
    for name, rows in tables.items():
        lines = ["# Built by scripts/build/fact_tables.py.", *rows(lexicons), ""]
        (Path(chinese_nlp_plugin.__file__).parent / name).write_text(
            "\n".join(lines), encoding="utf-8"
        )


if __name__ == "__main__":
    main()
