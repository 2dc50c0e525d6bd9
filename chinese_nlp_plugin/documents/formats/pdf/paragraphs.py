"""Paragraphs out of a PDF's lines. Only their places tell which lines belong together."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from chinese_nlp_plugin.documents.formats.pdf.lines import Line
from chinese_nlp_plugin.documents.unread import han_count

_DIGITS = re.compile(r"[\s\d]+")
_PAGE_NUMBER = re.compile(r"[-–—·]*(?:\d+(?:/\d+)?|[ivxlc]+|[IVXLC]+|第\d+[页頁])[-–—·]*")


def running_heads(pages: Sequence[list[Line]]) -> list[Line]:
    """Return the page numbers, running heads and running feet.

    A head stands in a page's first or last row, in type no larger than the body's, and recurs
    there. A third of the pages have one at its height, which tells it from a repeated slide's text.
    """
    largest = 1.15 * _body_size(pages)
    outer = [line for page in pages for line in _outer_rows(page)]
    by_text: defaultdict[tuple[int, str], list[Line]] = defaultdict(list)
    for line in outer:
        if line.size <= largest:
            by_text[round(line.middle), _DIGITS.sub("", line.text)].append(line)
    by_height: defaultdict[int, list[Line]] = defaultdict(list)
    for (height, _), lines in by_text.items():
        if _page_count(lines) > 1:
            by_height[height] += lines
    heads = [line for line in outer if _PAGE_NUMBER.fullmatch(line.text.replace(" ", ""))]
    for lines in by_height.values():
        if 3 * _page_count(lines) >= len(pages):
            heads += lines
    return heads


def _body_size(pages: Sequence[list[Line]]) -> int:
    """Return the size of type that most Han characters are set in."""
    sizes: Counter[int] = Counter()
    for line in (line for page in pages for line in page):
        sizes[round(line.size)] += han_count(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)


def _page_count(lines: Iterable[Line]) -> int:
    return len({line.page for line in lines})


def _outer_rows(page: Sequence[Line]) -> list[Line]:
    """Return the lines that are level with the page's highest one, or with its lowest."""
    top = min((line.middle for line in page), default=0)
    bottom = max((line.middle for line in page), default=0)
    return [line for line in page if min(line.middle - top, bottom - line.middle) < line.size / 2]


def paragraphs_of(pages: Sequence[list[Line]]) -> list[list[Line]]:
    """Join each line that fills its column to the next one in the same size of type.

    Smaller type, such as that of a footnote, may come between two lines of the body.
    """
    ends = _line_ends(line for page in pages for line in page)
    usual_margins = [end for end, count in ends.items() if 5 * count > ends.total()]
    usual_margins.append(max(ends, default=0))
    body = _body_size(pages)
    paragraphs: list[list[Line]] = []
    unfinished: dict[int, list[Line]] = {}  # By the size of their type.
    for page in pages:
        margins = [*usual_margins, *(end for end, count in _line_ends(page).items() if count >= 3)]
        for line in page:
            size = round(line.size)
            paragraph = unfinished.pop(size, None)
            if paragraph and _follows(line, paragraph[-1]):
                paragraph.append(line)
            else:
                paragraphs.append(paragraph := [line])
            if han_count(line.text):
                unfinished = {body: unfinished[body]} if size < body and body in unfinished else {}
            if _is_long(line) and any(abs(end - line.right) < 2 * line.size for end in margins):
                unfinished[size] = paragraph
    return paragraphs


def _is_long(line: Line) -> bool:
    return line.right - line.left > 8 * line.size


def _line_ends(lines: Iterable[Line]) -> Counter[int]:
    """Count the long lines that end at each distance from the left edge."""
    return Counter(round(line.right) for line in lines if _is_long(line))


def _follows(line: Line, last: Line) -> bool:
    """Whether a line stands right under the ``last`` one, or starts the next column or page."""
    if line.page != last.page:
        return line.page == last.page + 1
    if line.left > last.right:
        return line.middle < last.middle - line.size
    is_under = 0 < line.middle - last.middle < 3.2 * line.size
    return is_under and line.left < last.left + 6 * line.size
