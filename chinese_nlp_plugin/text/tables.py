"""What spreadsheets add to a table of text: a header line, and quotes."""

from __future__ import annotations

import re
from collections.abc import Sequence

_COLUMN_NAME = re.compile(
    r"(wrong|right|from|to|correct(ed|ion)?|original|replacement|error|source|target|src|tgt|text"
    r"|sentence|count|id|label|tag|char(acter)?|word|token|num)s?([_ ]\w+)?"
    r"|(错误|錯誤|正确|正確|错|錯|正|原|原始|改正|纠正|修改后)(字|词|詞|句|文|句子|文本|写法|寫法)?"
    r"|编号|序号|标签|標籤|字|词",
    re.IGNORECASE,
)


def is_header(cells: Sequence[str]) -> bool:
    """Whether a first row names its columns."""
    return len(cells) > 1 and all(_COLUMN_NAME.fullmatch(cell.strip()) for cell in cells)


def unquoted(cells: Sequence[str]) -> list[str]:
    """The cells without stray spaces, and without their quotes if every one of them has some."""
    cells = [cell.strip() for cell in cells]
    if len(cells) > 1 and all(len(cell) > 1 and cell[0] == cell[-1] == '"' for cell in cells):
        return [cell[1:-1].replace('""', '"') for cell in cells]
    return cells
