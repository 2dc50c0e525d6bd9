"""The mainland's provinces, prefectures and counties since 1981, by their full and short names."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from chinese_nlp_plugin.text.data_files import read_table

FIRST_YEAR = 1981

_PEOPLES = (
    "蒙古|回|藏|维吾尔|苗|彝|壮|布依|朝鲜|满|侗|瑶|白|土家|哈尼|哈萨克|傣|黎|傈僳|佤|畲|拉祜|水|纳西|景颇"
    "|柯尔克孜|土|达斡尔|仫佬|羌|布朗|撒拉|毛南|仡佬|锡伯|普米|塔吉克|怒|保安|东乡|裕固|独龙|各"
)
_NAME = rf"(.{{2,}}?)(?:族?(?:(?:{_PEOPLES})族?)*自治|特别行政|[地新林特](?=区))?([省市区县州盟旗])"


class Level(IntEnum):
    PROVINCE = 1
    PREFECTURE = 2
    COUNTY = 3


class Division(NamedTuple):
    """A division under one name and one parent.

    Attributes:
        parent: its prefecture, or its province if it has none.
        until: the year in which it ended, took another name or left this parent. 0 if it has not.
        successor: today's name for its land, if that has only one.
    """

    name: str
    level: Level
    province: str
    parent: str
    until: int = 0
    successor: str = ""

    def is_in(self, other: Division) -> bool:
        return other.province == self.province and other.name in (self.province, self.parent)


class Gazetteer(NamedTuple):
    """Divisions by their names, and by their stems: 延边朝鲜族自治州 and 延边州, and 延边."""

    by_name: dict[str, list[Division]]
    by_stem: dict[str, list[Division]]


def stem(name: str) -> str:
    """Return the name without its rank and peoples. A name of two characters stays whole."""
    match = re.fullmatch(_NAME, name)
    return match[1] if match else name


def _divisions() -> Iterator[Division]:
    def parse(entry: str, level: Level, province: str, parent: str) -> Division:
        name, until, successor = f"{entry}::".split(":")[:3]
        return Division(name, level, province, parent, int(until or 0), successor)

    for province, entry, *counties in read_table(__package__, "divisions.txt"):
        level = Level.PROVINCE if entry == province else Level.PREFECTURE
        head = parse(entry, level, province, province)
        yield head
        yield from (parse(county, Level.COUNTY, province, head.name) for county in counties)


@cache
def gazetteer() -> Gazetteer:
    by_name, by_stem = defaultdict(list), defaultdict(list)
    for division in _divisions():
        name, short = division.name, stem(division.name)
        by_name[name].append(division)
        by_stem[short].append(division)
        if "自治" in name and division.level > Level.PROVINCE:
            by_name[short + name[-1]].append(division)
    return Gazetteer(dict(by_name), dict(by_stem))
