"""Finding the labels that number headings, articles, items and captions, such as （一） or 图1."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.text.numerals import (
    CAPITALS,
    CIRCLED,
    ONE_TO_NINE,
    value_of,
    written_like,
)
from chinese_nlp_plugin.text.reading import PLACEHOLDER


class Form(Enum):
    """What a label numbers, which decides how its list may behave."""

    DIVISION = auto()  # 第一章. It may run on through the divisions above it.
    ARTICLE = auto()  # 第三条. The same, and articles are often quoted a few at a time.
    SECTION = auto()  # 1.1, and the 1 above it.
    CAPTION = auto()  # 图1, which is outside the outline.
    ITEM = auto()  # 一、 （一） 1. ①
    POINT = auto()  # 一是 and 第一，, which are words of a sentence.


class Style(NamedTuple):
    """Labels of one list have one style. Its name leaves out the width of brackets and the like."""

    form: Form
    name: str


@dataclass(frozen=True)
class Label:
    """``text[start:end]`` is ``before + numeral + after``.

    Attributes:
        prefix: the numbers of the sections above it, as in 2.3.1 and 表2-1.
        title: the start of the text that it labels, within its sentence.
    """

    style: Style
    start: int
    end: int
    before: str
    numeral: str
    after: str
    prefix: tuple[int, ...]
    title: str
    starts_a_line: bool

    @property
    def number(self) -> int:
        return value_of(self.numeral)

    @property
    def written(self) -> str:
        return self.before + self.numeral + self.after

    def with_number(self, number: int) -> str:
        """Return the label as it would be written with another number."""
        return self.before + written_like(number, self.numeral) + self.after


SPACE = " \t\u3000\u00a0\u2002\u2003"
LEAD = f"[{SPACE}#*>【{PLACEHOLDER}]{{0,12}}"  # What may stand before a label on its line.
_S = f"[{SPACE}]"
_SMALL, _ARABIC = f"[{ONE_TO_NINE}十]{{1,3}}", r"\d{1,3}"
_ANY = rf"[{ONE_TO_NINE}十百千零〇]{{1,7}}|\d{{1,4}}"
_TITLE = re.compile(rf"{_S}{{0,8}}([^\r\n。！？!?]{{0,24}}。?)")
_PLAIN = str.maketrans("條節編講課圖", "条节编讲课图")

# A sentence about a division or a figure, and no heading: 第三章介绍了, 图1所示.
_REFERENCE = (
    rf"{_S}?(?:[、，,。；）)~～—的]|[-之]{_S}?(?:{_ANY})|所[示述列称]|[中里][，的]|规定[的，]"
    rf"|[至到和与及或]?{_S}?第{_S}?(?:{_ANY}){_S}?[章节條条款项]"
    "|(?:主要)?(?:介绍|讨论|阐述|论述|描述|分析|展示|显示|给出|列出|说明|规定)了)"
    "|[是将则与及或至到]|和(?![平谐])|中(?![华国央小])|规定|主要[介讨阐论分]|[改修][为改]"
)
_REFERS = f"(?!{_REFERENCE})"
_HEADING = r"(?=[^\r\n。；]{0,60}(?:[\r\n]|$)|：)"
_MEASURE = (
    rf"(?!{_S}?(?:[%％℃倍万亿元年月米吨克升秒岁]|[千毫厘公][米克升斤里]"
    "|[美欧]元|小时|分钟|进制|[版个位]))"
)
_COUNTING = f"(?![{ONE_TO_NINE}十]+[、两年月])"  # As in 三、四年级.

# Each pattern names a label's numeral n, the word of its style w, and its prefix p.
_AT_LINE_START = (
    (Form.ARTICLE, "", rf"第{_S}?(?P<n>{_ANY}){_S}?(?P<w>[条條]){_REFERS}"),
    (
        Form.DIVISION,
        "",
        rf"第{_S}?(?P<n>{_ANY}){_S}?(?P<w>部分|单元|[编編篇卷章节節讲講课課回]){_REFERS}{_HEADING}",
    ),
    (
        Form.CAPTION,
        "",
        rf"(?P<w>[图圖表]|附[件图圖表]){_S}?(?P<p>(?:\d\d?[-.－—–]){{0,3}})(?P<n>{_ARABIC})"
        rf"(?=\.?(?:{_S}|[：\r\n]|: |$)|[一-龥]){_REFERS}{_HEADING}",
    ),
    (
        Form.SECTION,
        ".",
        rf"(?P<p>(?:\d\d?[.．]){{1,5}})(?P<n>\d\d?)(?=\.?{_S}+[^\s\d]|[、一-龥]){_MEASURE}",
    ),
    (Form.SECTION, "", rf"(?P<n>\d\d?)(?={_S}+[一-龥][^\r\n。；，]{{1,30}}(?:[\r\n]|$)){_MEASURE}"),
    (Form.ITEM, "壹、", f"(?P<n>[{CAPITALS}])、"),
    (Form.ITEM, "一、", rf"(?P<n>{_SMALL})[.．]"),
)
_AT_CLAUSE_START = (
    (Form.ITEM, "一、", f"(?P<n>{_SMALL})、{_COUNTING}"),
    (Form.ITEM, "（一）", f"[（(](?P<n>{_SMALL})[）)]"),
    (Form.ITEM, "1.", rf"(?P<n>{_ARABIC})(?:\.(?![\da-z])|[．、](?!\d))"),
    (Form.ITEM, "（1）", rf"[（(](?P<n>{_ARABIC})[）)]"),
    (Form.ITEM, "1）", rf"(?<!\d：)(?P<n>{_ARABIC})[）)]"),
    (Form.ITEM, "①", f"(?P<n>[{CIRCLED}])"),
    (Form.POINT, "第", f"第(?P<n>{_SMALL})(?:[，,：]|、(?![第{ONE_TO_NINE}十]))"),
    (Form.POINT, "步", f"第(?P<n>{_SMALL}|{_ARABIC})步(?=[，,：:、是{SPACE}])"),
    (Form.POINT, "其", f"其(?P<n>{_SMALL})[，,：、是]"),
)
_AFTER_ANY_PAUSE = ((Form.POINT, "", f"(?P<n>{_SMALL})(?P<w>[是要])(?![{ONE_TO_NINE}][，。])"),)

_FIRST = rf"[第其图圖表附（(\d{ONE_TO_NINE}十{CIRCLED}{CAPITALS}]"
_PLACE = re.compile(
    rf"(?:(?P<line>^|[\r\n]){LEAD}|(?:(?P<stop>[。！？；：;])|[，,])[”{SPACE}]?)(?={_FIRST})"
)

_LOOK_BACK = 16
_WRAPPED_REFERENCE = re.compile(rf"(?:[第,]|[参详]见|[见如在“][图表]){_S}*\r?\n{_S}*\Z")

_Pattern = tuple[Form, str, re.Pattern[str]]


@cache
def _patterns(place: str | None) -> list[_Pattern]:
    """Return the patterns of the labels that may follow a line start, a stop or a comma."""
    rows = {
        "line": (*_AT_LINE_START, *_AT_CLAUSE_START, *_AFTER_ANY_PAUSE),
        "stop": (*_AT_CLAUSE_START, *_AFTER_ANY_PAUSE),
        None: _AFTER_ANY_PAUSE,
    }
    return [(form, name, re.compile(pattern)) for form, name, pattern in rows[place]]


def _label(form: Form, name: str, match: re.Match[str], starts_a_line: bool) -> Label:
    text, parts = match.string, match.groupdict("")
    prefix = tuple(map(int, re.findall(r"\d+", parts.get("p", ""))))
    style = Style(form, name + parts.get("w", "").translate(_PLAIN) + "." * len(prefix))
    before, after = text[match.start() : match.start("n")], text[match.end("n") : match.end()]
    title = _TITLE.match(text, match.end())
    assert title is not None
    return Label(style, *match.span(), before, parts["n"], after, prefix, title[1], starts_a_line)


def _is_mentioned(label: Label, text: str) -> bool:
    """Whether the label only looks like one, by what stands before it."""
    before = text[max(0, label.start - _LOOK_BACK) : label.start]
    if not label.starts_a_line:
        return not HAN_RUN.search(label.title)
    if label.style.form is Form.SECTION:
        return _WRAPPED_REFERENCE.search(before) is not None
    return label.style.form is Form.ITEM and before.endswith(PLACEHOLDER)  # As in grep(1).


def labels_in(text: str) -> Iterator[Label]:
    """Yield the labels of a passage, in order. A cross-reference is none."""
    for place in _PLACE.finditer(text):
        for form, name, pattern in _patterns(place.lastgroup):
            if match := pattern.match(text, place.end()):
                label = _label(form, name, match, place.lastgroup == "line")
                if not _is_mentioned(label, text):
                    yield label
                break
