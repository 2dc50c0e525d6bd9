import random

import pytest

from chinese_nlp_plugin.proofreading.checks.punctuation.check import PUNCTUATION
from chinese_nlp_plugin.proofreading.contract import Subject
from chinese_nlp_plugin.proofreading.selection.selector import Selector
from chinese_nlp_plugin.text.editing import apply_edits
from chinese_nlp_plugin.text.reading import read

FULL_WIDTH = ["风停了，船开了，大家都很高兴（包括船长）。"] * 6


def corrections(*passages, threshold=0.8):
    notes, readings = PUNCTUATION.survey(passages), list(map(read, passages))
    subjects = [Subject(each, notes(at, each.passage)) for at, each in enumerate(readings)]
    return Selector(threshold).select(readings, list(map(PUNCTUATION.find, subjects)))


def findings(*passages):
    return [each for result in corrections(*passages) for each in result.edits + result.suspects]


def written(*passages):
    """The passages with their safe edits made."""
    return [
        apply_edits(result.text, [edit for edit in result.edits if edit.safe]).corrected
        for result in corrections(*passages)
    ]


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("雨下得很大,我们只好留在家里。", "雨下得很大，我们只好留在家里。"),
        ("你们明天还来吗?", "你们明天还来吗？"),
        ("运费(含保险)另算。", "运费（含保险）另算。"),
        ('大家叫他"老黄牛"。', "大家叫他“老黄牛”。"),
        ("大家叫他”老黄牛“是有原因的。", "大家叫他“老黄牛”是有原因的。"),
        ("天黑了，，路灯亮了。", "天黑了，路灯亮了。"),
    ],
)
def test_a_slip_against_the_documents_style_is_safe_to_mend(text, safe):
    assert written(text, *FULL_WIDTH)[0] == safe


@pytest.mark.parametrize(
    "text",
    [
        "这里的时间要写成小时:分钟。",
        "可以在参数名旁使用?实现可选参数。",
        "雨下得很大,我们只好留在家里;明天再走。",
        "雨下得很大,我们只好用Python(一种语言)写程序。",
        '我们支持"json"和"纯文本"两种格式。',
        "她正在读《边城。",
    ],
)
def test_nothing_is_written_beside_a_mark_that_may_be_meant(text):
    assert findings(text, *FULL_WIDTH)
    assert written(text, *FULL_WIDTH)[0] == text


@pytest.mark.parametrize(
    ("text", "corrected"),
    [
        ('可以选"csv"或"表格"。他写了"ok"。', '可以选“csv”或“表格”。他写了"ok"。'),
        ("先开菜单(Menu)，再选打印(双面)。", "先开菜单（Menu），再选打印（双面）。"),
        ('他念的是"子曰诗云""之乎者也"。', "他念的是“子曰诗云”“之乎者也”。"),
    ],
)
def test_the_pairs_of_a_sentence_are_widened_together(text, corrected):
    assert corrections(text)[0].corrected == corrected


def test_marks_that_a_document_uses_throughout_are_reported_once():
    book = ["雨下得很大,我们只好留在家里(这是常有的事).", "风停了,我们就出发了;你来吗?"] * 8
    (first, *others) = corrections(*book)
    assert not first.edits and [each.original for each in first.suspects] == [","]
    assert "体例" in first.suspects[0].message
    assert not any(each.edits or each.suspects for each in others)


def test_a_low_threshold_converts_such_a_document_but_never_safely():
    results = corrections(*["雨下得很大,我们只好留在家里."] * 8, threshold=0.3)
    assert {each.corrected for each in results} == {"雨下得很大，我们只好留在家里。"}
    assert not any(edit.safe for each in results for edit in each.edits)


def test_a_short_document_in_half_width_gets_no_safe_edit():
    note = ["雨下得很大,我们只好留在家里.", "风停了,我们就出发了."]
    assert len(findings(*note)) == 4 and written(*note) == note


def test_a_mark_that_a_document_often_uses_gets_no_safe_edit():
    proof = ["所以这两条直线是平行的."] * 3
    assert written(*proof, *FULL_WIDTH)[:3] == proof
    assert written(*proof, *FULL_WIDTH * 3)[0] == "所以这两条直线是平行的。"


def test_brackets_that_a_script_never_closes_are_reported_once():
    directions = ["（夜里的码头，下着雨。"] * 8
    assert len(findings(*directions)) == 1
    assert len(findings(*directions, *FULL_WIDTH * 8)) == 8


def test_a_habit_hides_no_other_fault():
    book = [*["过河要10~15分钟。"] * 9, "天黑了，，路灯亮了。"]
    assert [each.rule for each in findings(*book)] == [
        "punctuation/range-mark",
        "punctuation/doubled",
    ]


@pytest.mark.parametrize(
    "passages",
    [
        ["（天黑了。他走进院子", "又停下脚步）他在等人。"],
        ["以下是旁白（不必念出来。", "天黑了。", "旁白到此为止）。"],
        ["大家叫他“老", "黄牛”是因为他能干。"],
    ],
)
def test_a_pair_may_span_passages(passages):
    assert not findings(*passages)
    assert any(findings(passage) for passage in passages)


def test_a_second_run_writes_nothing():
    rng, changed = random.Random(0), 0
    clauses = ["雨下得很大", "我们走了", "运费(含保险)另算", '他叫"老黄牛"', "赵六", "ok"]
    marks = [*"，，，。。。,,.?;:", "，，", "。。", "”", "“", ")"]
    for _ in range(400):
        passages = [
            "".join(rng.choice(clauses) + rng.choice(marks) for _ in range(rng.randint(1, 3)))
            for _ in range(rng.randint(1, 6))
        ]
        once = written(*passages)
        changed += once != passages
        assert written(*once) == once, passages
    assert changed > 100
