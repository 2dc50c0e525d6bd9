"""Rebuild the tables of the check of usage that come from standards and public word lists.

    python scripts/build/usage_tables.py LEXICONS

The folder holds official/variant_forms_2001.txt (GF 1001-2001), official/standard_characters.txt
and official/standard_characters_variants.txt (通用规范汉字表, 2013), thuocl/THUOCL_chengyu.txt
(MIT), idioms/idioms_xinhua.txt (MIT) and idioms/idioms_50k.txt (Apache-2.0).
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from pathlib import Path

from chinese_nlp_plugin.proofreading.checks import usage
from chinese_nlp_plugin.proofreading.checks.usage.entries import entries
from chinese_nlp_plugin.proofreading.checks.usage.near_idioms import are_homophones
from chinese_nlp_plugin.text.characters import HAN_RUN, in_gb2312
from chinese_nlp_plugin.text.data_files import character_table
from chinese_nlp_plugin.text.near_misses import NearMissIndex

# Dictionaries, or the table of characters of 2013, have since accepted these forms.
LAPSED = """
标识 噘嘴 蹚地 蹚浑水 蹚水 浩淼 矇眬 枝桠 桠杈 桠枝 空濛 迷濛 濛濛 糜费
"""
# Words with a meaning of their own, terms of a trade, and names.
OTHER_MEANING = """
份子 磁器 联接 连结 联绵 火伴 丁宁 傅会 鸿图 弘图 鸿福 弘愿 服事 洋琴 二簧 贰心 黎黑 盘石 虎魄
胡蝶 沈思 胞子 分付 脚色 脚门 狼头 车箱 首坐 刻日 刻期 御手 叙文 叙言 支解 枝解 蓝缕 魔难 蕉萃
情素 孳孳 惓惓 眽眽 豁拳 虾蟆 山查 希世 跌荡 撩乱 哄动 澹然 澹泊 零丁 刻划 独脚戏 伏罪 伏输 收伏
压伏 班白 颁白 涵蓄
"""
# Two words that meet by chance more often than they are this one: 五元来买, 在闷热中.
CHANCE_MEETINGS = """
元来 元煤 热中 端五 定户 定阅 预会 预闻 平空 干与 寄与 赐与 那末 这末 要末 子细 左证 十锦 带孝
保母 无宁 展转 斩新 委过 跌交 夜消 阔老 花着 雅片 骨董 孤负 旁皇 模写 筹马 马糊 云豆 案语 落莫
胡臭 参预 恭惟 雕落 复辙 热呼 转游 伸雪 豫备 自各儿
"""
# Ruled out, but kept by a trade (函数图象, 折衷主义), by classic authors, or as two words (一本份).
DOUBTFUL = """
成份 希奇 图象 折衷 磨擦 就坐 入坐 定单 定货 定婚 人材 本份 股分 份内 份外 份量 笔划 勾划 计画
鱼网 鱼具 沙鱼 记念 日蚀 月蚀 余辉 门坎 飘流 飘泊 留连 原故 原由 颤栗 香纯 希有 希少 关连 勾联
牵联 联贯 联缀 连翩 盘据 蟠踞 蟠曲 答覆 覆信 忿忿 激忿 低徊 趁心 搭当 搭挡 红通通 摹拟 禀承 蕃衍
赢余 压韵 推委 规戒 凝炼 洗炼 简炼 架式 思惟 佳宾 宏扬 月芽 录相 影象 神彩 谋画 脚根 胡涂 含胡
书柬 弘论 弘旨 无庸 驾御
"""
LEAST_DOCUMENTS = 30  # That THUOCL counts for a common idiom.


def rows(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    return [line.split() for line in lines if line.strip() and not line.startswith("#")]


def variant_forms(folder: Path) -> Iterator[str]:
    """Each recommended form, and then those that are ruled out. ``?`` marks a doubtful one."""
    left_out, doubtful = (LAPSED + OTHER_MEANING + CHANCE_MEETINGS).split(), DOUBTFUL.split()
    for right, others, *_ in rows(folder / "official/variant_forms_2001.txt"):
        forms = [form for form in others.split("、") if len(form) == len(right)]
        if kept := [form + "?" * (form in doubtful) for form in forms if form not in left_out]:
            yield " ".join([right, *kept])


def character_forms(folder: Path) -> Iterator[str]:
    """Each everyday character, and its Traditional and variant forms that are never standard."""
    standard = {row[1] for row in rows(folder / "official/standard_characters.txt")}
    meant: dict[str, set[str]] = {}
    character = ""
    for _, head, *others in rows(folder / "official/standard_characters_variants.txt"):
        character = character if head == "〃" else head
        for form in "".join(HAN_RUN.findall("".join(others))):
            meant.setdefault(form, set()).add(character)
    for form, simplified in character_table("TSCharacters").items():  # It adds 內, 為 and 裡.
        meant.setdefault(form, set(simplified))
    del meant["衹"]  # Nearly always a slip for 祇, and not the old form of 只.
    forms: dict[str, str] = {}
    for form, characters in sorted(meant.items()):
        if form not in standard and len(characters - {form}) == 1:
            (character,) = characters - {form}
            forms[character] = forms.get(character, "") + form
    return (f"{each} {forms[each]}" for each in sorted(forms) if in_gb2312(each))


def common_idioms(folder: Path) -> Iterator[str]:
    """Each common idiom of four characters, and the listed phrases that sound like it."""
    in_dictionary = {row[0] for row in rows(folder / "idioms/idioms_xinhua.txt")}
    counts = {row[0]: int(row[1]) for row in rows(folder / "thuocl/THUOCL_chengyu.txt")}
    in_dictionary -= entries().keys()  # The lists were gathered from the web, with its errors.
    common = {
        idiom: [idiom]
        for idiom, count in counts.items()
        if len(idiom) == 4 and count >= LEAST_DOCUMENTS and idiom in in_dictionary
    }
    idioms = NearMissIndex(common, are_homophones)
    listed = {row[0] for row in rows(folder / "idioms/idioms_50k.txt")} | in_dictionary | {*counts}
    for phrase in sorted(phrase for phrase in listed if len(phrase) == 4):
        for miss in idioms.near_misses(phrase):
            common[miss.word].append(phrase)
    return map(" ".join, common.values())


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the tables of the check of usage.")
    parser.add_argument("lexicons", type=Path)
    folder = parser.parse_args().lexicons
    for build in (variant_forms, character_forms, common_idioms):
        header = f"# {build.__doc__}\n# Built by scripts/build/usage_tables.py.\n"
        table = Path(usage.__file__).with_name(f"{build.__name__}.txt")
        table.write_text(header + "".join(f"{row}\n" for row in build(folder)), encoding="utf-8")


if __name__ == "__main__":
    main()
