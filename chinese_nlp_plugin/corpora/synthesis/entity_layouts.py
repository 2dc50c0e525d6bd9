"""Made-up lists, table rows and forms: names with no sentence around them.

Wrapped lines and padded names are not among them, because a tagger never sees those.
"""

from __future__ import annotations

import random

from chinese_nlp_plugin.corpora.synthesis.entity_names import NameStore, joined
from chinese_nlp_plugin.decoding.tags import OUTSIDE
from chinese_nlp_plugin.results import Tagging

# What a form may call a field that holds a name with this label.
_CAPTIONS = {
    "PER": "负责人 经办人 寄件人 法定代表人 作者 编辑 审核 主持人 记录人 出席 参会人员 "
    "指导教师 患者 户名 签字 原告 被告 报告人 获奖者 成员 译者 导演",
    "ORG": "单位 工作单位 单位名称 甲方 乙方 开户行 供应商 主办 承办单位 毕业院校 公司名称 发包人 "
    "购买方 销售方 来源 出版 原告 被告 中标单位 客户 就诊医院",
    "LOC": "地址 住址 出生地 地点 所在地 收货地址 出发地 目的地 产地 户籍 国籍 注册地",
    OUTSIDE: "备注 名称 品名 项目 类别 主题 关键词 内容 事由 用途 状态",
}
_PLAIN_FIELDS = {
    "民族": "汉 汉族 回族 满族 壮族",
    "学历": "本科 硕士 博士 大专 高中",
    "职务": "经理 主任 工程师 教授 会计 科长 总监 助理 护士长 顾问",
    "部门": "财务 销售 研发 后勤 人事",
    "结果": "合格 通过 优秀 待定 无 是 否",
}
_NUMBER_FIELDS = {
    "手机": "1##########",
    "年龄": "##",
    "日期": "202#年#月1#日",
    "时间": "202#-0#-2#",
    "金额": "###.##元",
    "编号": "A####",
    "邮编": "######",
}
_LIST_SEPARATORS = [" ", " ", "\t", "\u3000", "  ", "、", "，", "/", "；"]
_CELL_SEPARATORS = [" ", "\t", "\t", "  ", "，", ",", "|"]


class LayoutMaker:
    """Makes up layouts from the names of a store."""

    def __init__(self, names: NameStore, rng: random.Random) -> None:
        self._names, self._rng = names, rng
        self._labels = [label for label in (*names.labels, OUTSIDE) if names.has(label)]

    def make(self) -> Tagging:
        """Return one layout, of a random kind."""
        kinds = [self.bare_name, self.name_list, self.table_row, self.form]
        return self._rng.choices(kinds, weights=[3, 3, 2, 3])[0]()

    def bare_name(self) -> Tagging:
        """Make a name or a word alone, as in a heading or a cell."""
        return self._names.draw(self._rng.choice(self._labels), self._rng)

    def name_list(self) -> Tagging:
        """List several names of one label, perhaps after a caption."""
        rng = self._rng
        label = "PER" if "PER" in self._labels and rng.random() < 0.4 else rng.choice(self._labels)
        names = [self._names.draw(label, rng) for _ in range(rng.randint(2, 6))]
        separator = rng.choice(_LIST_SEPARATORS)
        if label == "PER" and rng.random() < 0.3:  # Some corpora have lost the spaces of a list.
            names += [self._names.draw(label, rng) for _ in range(rng.randint(0, 12))]
            names, separator = [n for n in names if len(n.text) <= 3] or names[:1], ""
        caption = self._caption(label) if rng.random() < 0.4 else ""
        return joined([caption, _separated(names, separator)])

    def table_row(self) -> Tagging:
        """Make a row of a few values of any kind."""
        values = [self._field()[1] for _ in range(self._rng.randint(2, 5))]
        return _separated(values, self._rng.choice(_CELL_SEPARATORS))

    def form(self) -> Tagging:
        """Make a line of fields, each a caption and a value."""
        fields = [joined(self._field()) for _ in range(self._rng.choice([1, 1, 2, 3]))]
        return _separated(fields, self._rng.choice([" ", "\t", "  ", "；", "，"]))

    def _caption(self, label: str) -> str:
        if label not in _CAPTIONS:
            return ""
        return self._rng.choice(_CAPTIONS[label].split()) + self._rng.choice("：：：：:\t")

    def _field(self) -> tuple[str, Tagging]:
        """Return a caption with its colon, and a value that suits it."""
        rng = self._rng
        if rng.random() < 0.7:
            label = rng.choice(self._labels)
            return self._caption(label), self._names.draw(label, rng)
        caption = rng.choice([*_PLAIN_FIELDS, *_NUMBER_FIELDS])
        if caption in _PLAIN_FIELDS:
            value = rng.choice(_PLAIN_FIELDS[caption].split())
        else:
            pattern = _NUMBER_FIELDS[caption]
            value = "".join(rng.choice("123456789") if c == "#" else c for c in pattern)
        return f"{caption}：", Tagging(value, ())


def _separated(items: list[Tagging], separator: str) -> Tagging:
    parts: list[Tagging | str] = []
    for item in items:
        parts += separator, item
    return joined(parts[1:])
