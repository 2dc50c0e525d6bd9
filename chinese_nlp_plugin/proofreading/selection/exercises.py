"""Finding exam questions whose errors are there for a pupil to find."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

_FAULT = "[错錯别別]字|病句|[语語]病|字形"
_INSTRUCTION = re.compile(
    rf"(?:^|[\W\d请請])(?:修改|[改纠糾订訂]正|[找指圈画畫划劃]出|下列|下面)[^。，\n]{{0,20}}(?:{_FAULT})"
    r"|[选選][词詞字]填空|改[错錯][题題]"
)
_MOST_ITEMS = 10  # The passages after an instruction that are taken for its items.


def exercises(passages: Sequence[str]) -> Iterator[bool]:
    """Yield whether each passage of a document is such a question, or one of its items."""
    last_item = -1
    for index, passage in enumerate(passages):
        if _INSTRUCTION.search(passage):
            last_item = index + _MOST_ITEMS
        yield index <= last_item
