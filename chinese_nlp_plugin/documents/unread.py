"""The reasons for which a reader passes over Chinese text, so that users can be told."""

from __future__ import annotations

from enum import Enum

from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.wording import Wording


class Unread(Enum):
    """Each value completes the phrase "12 Chinese characters ...", or "12 个汉字……"."""

    SYNTAX = Wording("在代码或标记中", "in code or markup")
    SWITCHED_OFF = Wording("在 chinese-nlp: off 之后", "after 'chinese-nlp: off'")
    OTHER_LANGUAGE = Wording("被当作其他语言", "taken for another language")
    NO_PROOFING = Wording("标为不检查拼写", "marked as not to be checked")
    OTHER_FIELD = Wording("在未选中的字段里", "in fields that were not asked for")
    HIDDEN = Wording("被隐藏或划去", "hidden or struck out")
    UNKNOWN_MARKUP = Wording(
        "在不认识的指令、角色或单元格中", "in unknown directives, roles or cells"
    )
    GRAPHICS = Wording("在图表或母版中", "in charts or slide masters")
    RUNNING_HEAD = Wording("在页眉或页脚中", "in running heads")


def han_count(text: str) -> int:
    """Return the number of Han characters in the text."""
    return sum(map(len, HAN_RUN.findall(text)))
