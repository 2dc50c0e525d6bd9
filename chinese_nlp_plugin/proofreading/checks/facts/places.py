"""Divisions in the wrong parent, of the wrong rank, or under a name that they no longer have."""

from __future__ import annotations

import re
from collections.abc import Iterator

from chinese_nlp_plugin.proofreading.checks.facts import rules
from chinese_nlp_plugin.proofreading.checks.facts.divisions import (
    FIRST_YEAR,
    Division,
    Level,
    gazetteer,
    stem,
)
from chinese_nlp_plugin.proofreading.checks.facts.mentions import (
    Mention,
    ends_in_a_rank,
    is_between_words,
    mentions,
)
from chinese_nlp_plugin.proofreading.checks.facts.past import is_about_the_past
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.characters import HAN
from chinese_nlp_plugin.text.reading import Reading
from chinese_nlp_plugin.wording import Wording

# Any city may call a part of itself so, or an industrial zone.
_ANYWHERE = "(?:.[城市]|[城市].|[新老].|[江河湖海山桥路铁港][东西南北滨]新?|滨.新?|.[港矿郊]|.)区"
_ENDS_IN_A_WORD = "[山林湖海沙]区|[城都]市"  # 向山区 is a district, and "to the hills".
# Before anything else, a city's stem may start another name: 南京西路, 中山医院, 温州商会.
_AFTER_A_STEM = (
    f"[^{HAN}]|$|[的人等是有在和与一某]|举[行办]|召开|警方|市[民区内]|考察|出差|旅游|参加"
)
_LIES_IN = "，?(?:位于|地处|坐落[于在]|隶?属于)"
_BESIDE = "[与和及、以的]|[东西南北][面边侧方]"
_PROVINCIAL_TITLE = "省|市(?!民)|(?:[壮回藏]族|蒙古族|维吾尔族?|维族|特别)?自治区|特别行政区"
_ONCE_TITLED_OTHERWISE = ("广西", "新疆", "宁夏", "海南")
_WITHOUT_MEMBERS = ("台湾", "香港", "澳门")  # In the table.
# With no parent beside it, a name that has been gone for longer is in a text about the past.
_RECENT = 1994


def _is_an_address(text: str, outer: Mention, inner: Mention) -> bool:
    """Whether the text puts the one place in the other, and does not just list them."""
    if inner.is_short:
        is_a_city = inner.today[0].level is Level.PREFECTURE and inner.today[0].name[-1] == "市"
        is_in_a_province = outer.heads[0].name.endswith(("省", "自治区"))
        return (
            is_a_city
            and is_in_a_province
            and bool(re.compile(_AFTER_A_STEM).match(text, inner.end))
        )
    if inner.today[0].level > outer.heads[0].level:
        return not re.fullmatch(_ANYWHERE, inner.name)
    return any(each.is_in(outer.heads[0]) for each in inner.divisions)  # 四川省重庆市


def _misplaced(text: str, outer: Mention, inner: Mention, first_year: int) -> Finding | None:
    """Return a finding if ``inner`` is said to be in ``outer`` and is not."""
    heads, today, name = outer.heads, inner.today, inner.name
    if not heads or not today or heads[0].name.startswith(_WITHOUT_MEMBERS):
        return None
    namesakes = gazetteer().by_stem[stem(today[0].name)]
    ends = [each.until for each in namesakes if any(map(each.is_in, heads))]
    if 0 in ends or not _is_an_address(text, outer, inner):
        return None
    # Counties also changed hands before the table's first year.
    span, until = (min(outer.start, inner.start), max(outer.end, inner.end)), max(ends or [0])
    if first_year <= until:
        return None
    if (until or name[-1] == "县") and is_about_the_past(text, *span, until or FIRST_YEAR):
        return None
    if outer.is_short and not is_between_words(text, outer.start):
        return None
    if len(name) < 3 and not is_between_words(text, inner.end):
        return None
    if today[0].level is Level.PROVINCE:
        detail = Wording(
            f"{name}{until}年起直辖。", f"{name} has been a municipality since {until}."
        )
        return Finding(rules.FORMER_DIVISION, outer.start, outer.end, detail=detail)
    is_provincial = heads[0].level is Level.PROVINCE
    parents = list(dict.fromkeys(d.province if is_provincial else d.parent for d in today))
    detail = Wording(f"{name}属于{'或'.join(parents)}。", f"{name} is in {' or '.join(parents)}.")
    right = tuple(map(stem, parents) if outer.is_short else parents)
    rule = rules.FORMER_DIVISION if until else rules.WRONG_PARENT
    return Finding(rule, outer.start, outer.end, right, detail=detail)


def _is_outdated_alone(text: str, mention: Mention, last: Division) -> bool:
    """Whether a former name with no parent before it is outdated. A former rank is not."""
    is_renamed = last.name[-1] != "县" and stem(last.name) != stem(last.successor)
    return (
        is_renamed
        and last.until >= _RECENT
        and len(mention.name) > 2
        and not re.fullmatch(_ENDS_IN_A_WORD, mention.name[-2:])
        and is_between_words(text, mention.start)
    )


def _former(text: str, outer: Mention | None, mention: Mention, first_year: int) -> Finding | None:
    """Return a finding if no division has this name any more."""
    start, end, name, is_short, divisions = mention
    if outer:
        divisions = [each for each in divisions if any(map(each.is_in, outer.divisions))]
    # 烟台地区 is also the area around the city.
    if is_short or mention.today or not divisions or re.fullmatch(f".+地区|{_ANYWHERE}", name):
        return None
    last = max(divisions, key=lambda each: each.until)
    is_short_for_its_successor = last.successor.startswith(name)  # 辉县, for 辉县市.
    is_of_its_time = first_year <= last.until or is_about_the_past(text, start, end, last.until)
    if is_short_for_its_successor or is_of_its_time:
        return None
    if not outer and not _is_outdated_alone(text, mention, last):
        return None
    zh, en = (
        f"{name}已于{last.until}年撤销或更名",
        f"{name} was abolished or renamed in {last.until}",
    )
    if last.successor:
        zh, en = f"{zh}，今为{last.successor}", f"{en}, and is now {last.successor}"
    right = (last.successor,) if last.successor else ()
    return Finding(rules.FORMER_DIVISION, start, end, right, detail=Wording(f"{zh}。", f"{en}."))


def _wrong_rank(start: int, end: int, right: Division) -> Finding:
    detail = Wording(f"规范名称是{right.name}。", f"Its name is {right.name}.")
    return Finding(rules.WRONG_RANK, start, end, (right.name,), detail=detail)


def _mistitled_province(reading: Reading, mention: Mention) -> Finding | None:
    """Find a province with a wrong title, such as 内蒙古省 or 新疆维吾尔族自治区."""
    text, start, heads = reading.text, mention.start, mention.heads
    if not (mention.is_short and heads and heads[0].level is Level.PROVINCE):
        return None
    title = re.compile(_PROVINCIAL_TITLE).match(text, mention.end)
    if title is None or not ends_in_a_rank(text, title.end()):
        return None
    was_right = mention.name in _ONCE_TITLED_OTHERWISE and "自治" not in title[0]
    if was_right and (
        reading.is_traditional(start) or is_about_the_past(text, start, title.end(), FIRST_YEAR)
    ):
        return None
    if title[0] == "市" and not is_between_words(text, title.end()):
        return None
    return _wrong_rank(start, title.end(), heads[0]) if is_between_words(text, start) else None


def _mistitled_member(text: str, outer: Mention) -> Finding | None:
    """Find a division after ``outer`` with a rank that it never had there: 河北省正定市."""
    match = re.compile("(.{2,4}?)[市县区]").match(text, outer.end)
    if not match or not ends_in_a_rank(text, match.end()) or re.fullmatch(_ANYWHERE, match[0]):
        return None
    (by_name, by_stem), heads = gazetteer(), outer.heads
    if any(d.province == head.province for d in by_name.get(match[0], ()) for head in heads):
        return None
    members = [d for d in by_stem.get(match[1], ()) if not d.until and any(map(d.is_in, heads))]
    if not members or members[0] in heads:
        return None
    if match[0][-1] == "县" and is_about_the_past(text, *match.span(), FIRST_YEAR):
        return None
    return _wrong_rank(*match.span(), members[0]) if is_between_words(text, match.end()) else None


def _faults(
    reading: Reading, before: Mention | None, mention: Mention, first_year: int
) -> Iterator[Finding | None]:
    text = reading.text
    outer = before if before and before.end == mention.start else None
    if outer:
        yield _misplaced(text, outer, mention, first_year)
    elif before and not (before.is_short or mention.is_short):
        link = re.compile(_LIES_IN).fullmatch(text, before.end, mention.start)
        if link and not re.compile(_BESIDE).match(text, mention.end):
            yield _misplaced(text, mention, before, first_year)
    if outer or not reading.is_traditional(mention.start):  # Taiwan has namesakes of its own.
        yield _former(text, outer, mention, first_year)
    yield _mistitled_province(reading, mention)
    yield _mistitled_member(text, mention)


def find(reading: Reading, first_year: int) -> Iterator[Finding]:
    """Find wrong places, such as 江苏省黄山市, 内蒙古省 and 湖北省襄樊市.

    ``first_year`` is the earliest that the document names. It may use any name of that time.
    """
    before = None
    for mention in mentions(reading.text):
        yield from filter(None, _faults(reading, before, mention, first_year))
        before = mention
