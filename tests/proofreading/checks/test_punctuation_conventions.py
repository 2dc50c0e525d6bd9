import random

import pytest

from chinese_nlp_plugin.proofreading.checks.punctuation.check import PUNCTUATION
from chinese_nlp_plugin.proofreading.contract import Subject
from chinese_nlp_plugin.proofreading.selection.selector import Selector
from chinese_nlp_plugin.text.editing import apply_edits
from chinese_nlp_plugin.text.reading import read


def corrected(text, **settings):
    reading = read(text)
    return Selector(0.8, **settings).select([reading], [PUNCTUATION.find(Subject(reading))])[0]


EDITS = [
    ("mark-after-bracketed-number", "（一）、修船", "（一）修船"),
    ("mark-after-bracketed-number", "先备料。②、再和面。", "先备料。②再和面。"),
    ("ellipsis-form", "他想了很久，还是没有说......", "他想了很久，还是没有说……"),
    ("ellipsis-form", "船越走越远······", "船越走越远……"),
    ("dash-form", "这就是他的家――一条旧船。", "这就是他的家——一条旧船。"),
    ("interpunct-form", "作者是马克•吐温。", "作者是马克·吐温。"),
    (
        "nested-title",
        "请看《关于印发《渡口守则》的通知》。",
        "请看《关于印发〈渡口守则〉的通知》。",
    ),
]
SUSPECTS = [
    (
        "pause-between-titles",
        "她借了《边城》、《围城》、《家》。",
        "她借了《边城》《围城》《家》。",
    ),
    ("pause-between-quotes", "墙上写着“安全”、“准点”。", "墙上写着“安全”“准点”。"),
    ("pause-before-and", "船上有米、面、和蔬菜。", "船上有米、面和蔬菜。"),
    ("pause-before-and", "要查船体、缆绳、以及救生衣。", "要查船体、缆绳以及救生衣。"),
    ("pause-before-etc", "船上有米、面、油、等物资。", "船上有米、面、油等物资。"),
    ("ellipsis-with-etc", "船上有米、面、油……等物资。", "船上有米、面、油等物资。"),
    ("ellipsis-with-etc", "船上有米、面、油等等……", "船上有米、面、油等等"),
    ("ellipsis-with-etc", "船上有米，面，油……等。", "船上有米，面，油等。"),
    ("mark-after-arabic-number", "1、修船", "1.修船"),
    ("mark-after-chinese-number", "一，修船", "一、修船"),
    ("mark-after-chinese-number", "第二、要看水位。", "第二，要看水位。"),
    ("ellipsis-form", "他想了想，没有说…", "他想了想，没有说……"),
    ("ellipsis-form", "船已经走远了...", "船已经走远了……"),
    ("dash-form", "这就是他的家--一条旧船。", "这就是他的家——一条旧船。"),
    ("range-mark", "过河要10~15分钟。", "过河要10～15分钟。"),
    ("range-mark", "他在1990-1995年当船工。", "他在1990—1995年当船工。"),
    ("range-mark", "渡口3月——5月停航。", "渡口3月—5月停航。"),
    ("interpunct-form", "他参加了“5.12”地震的救援。", "他参加了“5·12”地震的救援。"),
    ("indirect-question", "我也不知道船什么时候开？", "我也不知道船什么时候开。"),
    ("indirect-question", "他问我明天去不去？", "他问我明天去不去。"),
    ("stacked-colons", "船长说：要带的东西有：水和干粮。", "船长说：要带的东西有水和干粮。"),
]


@pytest.mark.parametrize(("rule", "text", "right"), EDITS)
def test_a_fault_with_one_cure_is_mended(rule, text, right):
    correction = corrected(text)
    assert correction.corrected == right
    assert {edit.rule for edit in correction.edits} == {f"punctuation/{rule}"}


@pytest.mark.parametrize(("rule", "text", "right"), SUSPECTS)
def test_any_other_fault_is_a_suspect(rule, text, right):
    correction = corrected(text)
    assert correction.corrected == text
    assert {suspect.rule for suspect in correction.suspects} == {f"punctuation/{rule}"}
    assert apply_edits(text, correction.suspects).corrected == right


@pytest.mark.parametrize(("rule", "text", "right"), EDITS + SUSPECTS)
def test_nothing_is_found_once_it_is_mended_or_ignored(rule, text, right):
    for correction in corrected(right), corrected(text, ignored=frozenset({f"punctuation/{rule}"})):
        assert not correction.edits and not correction.suspects


@pytest.mark.parametrize(
    "text",
    [
        "她借了《边城》（初版）、《围城》、《家》。",
        "她借了词典、《围城》、《家》。",
        "她借了《邊城》、《圍城》這兩本書。",
        "可选的值有“a”、“b”。",
        "我们要建设公正、繁荣、和平的世界，做到准确、完整、及时。",
        "他每天散步、看报、和朋友聊天。",
        "大家排队、买票、等船靠岸，要坐得稳、走得快、等得少。",
        "这是独立、均匀、等概率的抽样。",
        "米、面、油都没了……等明天再买吧。",
        "米、面、油都没了……等等，还有一袋。",
        "他们追求自由、平等……",
        "（一）、（二）两项不变。",
        "第一、第二产业都在增长。第三、四季度更快。",
        "一，二，三，跳！",
        "1、2号线都停运了。",
        "点击“另存为…”，再选择“打开...”。",
        "正在加载...",
        "第一章 渡口......12",
        "取值为1，2，…，n。",
        "请加上--force选项，或者写成 甲 -- 乙。",
        "比分是2-3，编号是2019-12，电话是010-1234，约~5个。",
        "他的答案是5——3加2。",
        "•修船•招人",
        "圆周率约是“3.14”这个数。",
        "你知道船什么时候开？",
        "我不知道，船什么时候开？",
        "他不知道船什么时候开吗？",
        "为什么他不知道船在哪里？",
        "不知道船什么时候开？",
        "时间：三点，地点：渡口。",
        "他说：“要带的东西有：水和干粮。”",
    ],
)
def test_what_only_looks_like_a_fault_is_left_alone(text):
    correction = corrected(text)
    assert (correction.edits, correction.suspects) == ((), ())


@pytest.mark.parametrize("text", ["7,青岛......,已发货", "label: 请稍候......"])
def test_ascii_dots_outside_a_sentence_are_never_edited(text):
    assert corrected(text).corrected == text


def test_on_any_text_an_edit_changes_only_marks():
    rng = random.Random(0)
    pieces = [*"、，。：？《》“”…—-~•·等和1\n", "（一）", "......", "第一", *["渡口"] * 6]
    total = 0
    for _ in range(800):
        text = "".join(rng.choices(pieces, k=rng.randrange(14)))
        correction = corrected(text)
        total += len(correction.edits)
        assert [*filter(str.isalnum, correction.corrected)] == [*filter(str.isalnum, text)]
    assert total > 80
