"""Quotations, and words that are spoken of and not used, as in 把“应该”写成“因该”."""

from __future__ import annotations

import re

from chinese_nlp_plugin.text.characters import HAN_RUN

REACH = 60  # Characters on each side of a place that are looked at.

_QUOTATION = re.compile('“[^“”\n]*”|‘[^‘’\n]*’|「[^「」\n]*」|『[^『』\n]*』|"[^"\n]*"')
_LONGEST_TERM = 4
_WITHIN_A_PAIR = 12  # Characters between a word and its right form.
# Talk of how words are written makes an example of any quotation near it.
_OF_SPELLING = re.compile(
    "[错别白]字|笔误|病句|错句|错词|拼写|[误错][写打拼读作]|[写打拼读念]错|[写打拼读念]成(?![功绩])|异形词"
    '|[写读念][作做为][“‘「『"]|(?:错误|正确|规范)的?(?:写法|用法|示例|例子)'
)
# These words have other uses too, and make an example only of a single term.
_OF_WORDING = re.compile(
    "[改换][为成作]|应[为作是写用]|[纠更订]正|写法|误用|混[淆用]|而[非不]|不[要能应宜可该]?[写用是]"
    '|一词|这个[词字]|[”’」』"]字|错的|有误'
)
# A slogan or a trade name often bends a set phrase on purpose.
_OF_PUNS = re.compile("谐音|双关|广告[语词]|宣传语|店名|招牌|[取起]名|名[叫为]")
_LONGEST_PUN = 8
_REWRITING = re.compile("写[成作为]|打成|[改应][为作]|改成|→|[-=]>")


def quotation_at(text: str, start: int, end: int) -> tuple[int, int] | None:
    """Return the span between the quotes that enclose ``text[start:end]``, if any near it do."""
    first = max(0, start - REACH)
    if text.count('"', max(0, start - 10 * REACH), first) % 2:  # Straight quotes pair by count.
        first = text.rfind('"', 0, first)
    while match := _QUOTATION.search(text, first, end + REACH):
        if match.start() >= start:
            break
        if end < match.end():
            return _innermost(text, match, start, end)
        first = match.end()
    return None


def _innermost(text: str, outer: re.Match[str], start: int, end: int) -> tuple[int, int]:
    """Return the inside of ``outer``, or of a quotation within it that holds the place."""
    for inner in _QUOTATION.finditer(text, outer.start() + 1, outer.end() - 1):
        if inner.start() < start and end < inner.end():
            return inner.start() + 1, inner.end() - 1
    return outer.start() + 1, outer.end() - 1


def is_an_example(text: str, start: int, end: int, replacement: str) -> bool:
    """Whether a Simplified sentence shows ``text[start:end]`` on purpose, as a way to write."""
    quotation = quotation_at(text, start, end)
    if quotation is None:
        return _stands_by_its_right_form(text, start, end, replacement)
    first, last = quotation
    around = text[:first] + text[last:]
    if _OF_SPELLING.search(around):
        return True
    mended = text[first:start] + replacement + text[end:last]
    is_contrasted = any(other[0][1:-1] == mended for other in _QUOTATION.finditer(around))
    is_term = last - first <= _LONGEST_TERM and HAN_RUN.search(text, first, last) is not None
    return is_contrasted or (is_term and (last - first == 1 or bool(_OF_WORDING.search(around))))


def is_a_pun(text: str, start: int, end: int) -> bool:
    """Whether the place is in a short quotation that its sentence calls a slogan, name or pun."""
    quotation = quotation_at(text, start, end)
    if quotation is None:
        return False
    first, last = quotation
    return last - first <= _LONGEST_PUN and bool(_OF_PUNS.search(text[:first] + text[last:]))


def _stands_by_its_right_form(text: str, start: int, end: int, replacement: str) -> bool:
    """Whether only a word such as 写成 parts the word from its right form, as in 因该→应该."""
    forms = text[start - 1 : start] + replacement, replacement + text[end : end + 1], replacement
    words = [form for form in forms if len(form) > 1 and HAN_RUN.fullmatch(form)]
    for link in _REWRITING.finditer(text, max(0, start - _WITHIN_A_PAIR), end + _WITHIN_A_PAIR):
        if 0 <= link.start() - end <= _LONGEST_TERM:
            other_side = text[link.end() : link.end() + _LONGEST_TERM + 1]
        elif 0 <= start - link.end() <= _LONGEST_TERM:
            other_side = text[max(0, link.start() - _LONGEST_TERM - 2) : link.start()]
        else:
            continue
        if any(word in other_side for word in words):
            return True
    return False
