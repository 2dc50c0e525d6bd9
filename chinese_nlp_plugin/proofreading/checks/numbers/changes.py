"""Rises and falls that disagree with the figures from which they are computed."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

from chinese_nlp_plugin.proofreading.checks.numbers import rules
from chinese_nlp_plugin.proofreading.checks.numbers.surroundings import (
    is_near,
    is_preceded,
)
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text import amounts
from chinese_nlp_plugin.text.amounts import Amount
from chinese_nlp_plugin.wording import Wording

_RISE = "增[加长幅]|提[高升]|上[升涨调]|扩大|涨幅"
_FALL = "减少|下[降跌调滑]|降[低幅]|缩[小短减]|[减跌]幅"
# Something may improve (提高) by getting smaller, as a time or an error does.
_ONLY_OF_SIZE = "增|上涨|扩大|减|下[降跌]|降|缩|涨|跌"
_POINTS = "个百分点"

_OLD, _NEW, _GAP = map(amounts.pattern, ("old", "new", "gap"))
_WHEN = r"(?:[^，。；,、\n由从到至]{1,12}?的|\d{4}年[底末初]?)?(?:每[人年月天吨股])?"
_THAN = r"(?:同比|[比较](?:[上去]年|\d{4}年)(?:同期|[底末])?)"
_STATED = (
    rf"(?P<verb>{_RISE}|{_FALL}|翻|(?P<ratio>(?:是|为|相当于)(?:原来|原先|之前)的))"
    r"(?:幅度|率)?(?:了|为|是|高?达到?)?(?P<hedge>大?约为?|[将接]?近|超过?|逾)? ?"
    rf"(?P<in_words>百分之)?{amounts.pattern('stated', f'{_POINTS}|倍|成|番|')}"
    r"(?P<hedge_after>左右|以上|多|有余)?(?=[，。；,;！）)\s]|$)"
)
_FROM_TO = (
    rf"[由从]{_WHEN} ?{_OLD}[，,]? ?(?:大幅|迅速|逐步)?"
    rf"(?P<move>{_RISE}|{_FALL}|[增减升降涨跌]|发展|调整|变)?了?[到至为]了?{_WHEN} ?{_NEW}"
)
_FROM_TO_BY = rf"{_FROM_TO}(?: ?[，,（(] ?(?P<than>{_THAN})?(?:共|累计|净|整整)?{_STATED})?"
_AGAINST = (
    rf"{_NEW}[，,] ?(?:[比较]|相比)[^，。；,、\n]{{1,10}}?的 ?{_OLD}(?:相比)?[，,]?{_STATED}",
    rf"(?:去年|上年)[^，。；,、\d\n]{{0,10}}{_OLD}[，,；] ?"
    rf"(?:今年|本年)[^，。；,、\d\n]{{0,10}}?{_NEW}[，,] ?{_THAN}?{_STATED}",
)
_BY_AND_BY = rf"{_NEW}[，,] ?{_THAN}(?P<move>增加|减少)了? ?{_GAP}[，,] ?{_STATED}"
_FROM_LONG_AGO = ".(?![上去]年)[^，。到至]{0,12}?[的年]"
# Such growth is net of prices or of a change of scope, so it is not the ratio of the figures.
_ADJUSTED = "生产总值|GDP|增加值|经济总量|可比|不变价|口径|扣除|剔除|实际增"
_ROUNDED_UP, _CUT_OFF = 0.51, 0.8  # The shares of its last digit by which it may be out.
_HEDGED = 0.2  # 约 or 近 allows this share of the stated change.


def _sign(verb: str) -> int:
    return -1 if re.match(f"{_FALL}|[减降跌]", verb) else 1


def _changes(old: Amount, new: Amount, unit: str, is_a_ratio: bool = False) -> list[float] | None:
    """Return the change in this unit: its least value, its value as written, and its greatest."""
    pairs = [(old.value - way * old.error, new.value + way * new.error) for way in (-1, 0, 1)]
    if per_whole := {"%": 100, "成": 10, "倍": 1}.get(unit):
        return [per_whole * (after / before - (not is_a_ratio)) for before, after in pairs]
    if unit == "番":  # Doublings.
        return [math.log2(after / before) for before, after in pairs]
    if unit == (_POINTS if new.unit == "%" else new.unit):
        return [after - before for before, after in pairs]
    return None


def _fits(match: re.Match[str], stated: Amount, changes: list[float]) -> bool:
    least, _, most = changes
    if _sign(match["verb"]) < 0:
        least, most = -most, -least
    hedge = (match["hedge"] or "") + (match["hedge_after"] or "")
    slack = _HEDGED * stated.value * bool(hedge)
    lowest = stated.value - max(slack, _ROUNDED_UP * stated.step)
    highest = stated.value + max(slack, _CUT_OFF * stated.step)
    is_a_floor = re.search("[超逾上多余]", hedge) is not None
    return lowest <= most and (is_a_floor or least <= highest)


def _misstated(match: re.Match[str], old: Amount, new: Amount) -> Iterator[Finding]:
    stated = amounts.read(match, "stated")
    if match["in_words"]:
        stated = stated._replace(unit="%")
    elif stated.unit == "成" and new.unit == "%":
        return  # Tenths of the old share, or of the whole.
    changes = _changes(old, new, stated.unit, bool(match["ratio"]))
    if not changes or _fits(match, stated, changes):
        return
    if is_near(match, _ADJUSTED):
        return
    span, points = match.span("stated"), _changes(old, new, _POINTS)
    if stated.unit == "%" and points and _fits(match, stated, points):
        right = () if match["in_words"] else (match["stated_number"] + _POINTS,)
        yield Finding(rules.PERCENTAGE_POINTS, *span, right)
        return
    is_reversed = changes[1] * _sign(match["verb"]) < 0
    if is_reversed and not re.match(_ONLY_OF_SIZE, match["verb"]):
        return
    number = match["stated_number"]
    digits = f"{abs(changes[1]) / stated.scale:.{max(1, len(number.partition('.')[2]))}f}"
    rest = match.string[match.end("stated_number") : span[1]]
    size = digits.rstrip("0").rstrip(".") + ("%" if match["in_words"] else rest)
    zh, en = ("增加", "a rise") if changes[1] > 0 else ("减少", "a fall")
    if match["ratio"] or stated.unit == "番":
        zh, en = "", "a ratio"
    detail = Wording(f"按文中数字计算是{zh}{size}。", f"The figures give {en} of {size}.")
    if is_reversed or match["in_words"]:
        yield Finding(rules.WRONG_CHANGE, match.start("verb"), span[1], detail=detail)
    else:
        yield Finding(rules.WRONG_CHANGE, *span, (size,), detail=detail)


def _figures(match: re.Match[str], name: str = "old") -> tuple[Amount, Amount] | None:
    """Return the named amount and the new one, if they can be compared."""
    one, new = amounts.read(match, name), amounts.read(match, "new")
    shares_its_unit = not one.unit and one.scale == new.scale  # As in 由800增加到900人.
    if one.value and new.value and (one.unit == new.unit or shares_its_unit):
        return one._replace(unit=new.unit), new
    return None


def _from_to(text: str) -> Iterator[Finding]:
    for match in re.finditer(_FROM_TO_BY, text):
        if not (figures := _figures(match)):
            continue
        (old, new), move = figures, match["move"] or ""
        if re.match(_ONLY_OF_SIZE, move) and (new.value - old.value) * _sign(move) < 0:
            is_a_rank = new.unit == "名" and is_near(match, "排|第|位")
            if new.unit and not is_a_rank:
                detail = Wording(
                    f"从{match['old']}到{match['new']}不是{move}。",
                    f"{match['old']} to {match['new']} goes the other way.",
                )
                yield Finding(rules.WRONG_CHANGE, *match.span("move"), detail=detail)
        # 同比 is against the year before, which need not be where the sentence starts from.
        elif match["verb"] and not (match["than"] and re.match(_FROM_LONG_AGO, match[0])):
            yield from _misstated(match, old, new)


def _by_difference(text: str) -> Iterator[Finding]:
    """Check a rate against a stated difference, as in 300人，比上年增加100人，增长50%."""
    for match in re.finditer(_BY_AND_BY, text):
        if (figures := _figures(match, "gap")) and not is_preceded(match, "[增减][加少]?了?$"):
            gap, new = figures
            value = new.value - _sign(match["move"]) * gap.value
            if value > 0:
                old = new._replace(value=value, step=max(gap.step, new.step))
                yield from _misstated(match, old, new)


def find(text: str) -> Iterator[Finding]:
    """Find stated changes that contradict their figures, as in 由800人减少到600人，下降40%."""
    yield from _from_to(text)
    yield from _by_difference(text)
    for pattern in _AGAINST:
        for match in re.finditer(pattern, text):
            if figures := _figures(match):
                yield from _misstated(match, *figures)
    for match in re.finditer(f"(?<=\\d)%(?={_POINTS})", text):
        yield Finding(rules.PERCENTAGE_POINTS, *match.span(), ("",))
