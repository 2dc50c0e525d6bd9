import pytest

from chinese_nlp_plugin.text.reading import read
from chinese_nlp_plugin.text.sums import changes_a_number, miswritten_numerals


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("联系人：武伯元", {}),
        ("收到陆迁元教授的信", {}),
        ("陆柏元整理了账目", {}),
        ("运费：武伯元整", {3: "伍", 4: "佰"}),
        ("收到玖柏伍抬元", {3: "佰", 5: "拾"}),
        ("人民币参万元", {3: "叁"}),
        ("押金武迁圆整", {2: "伍", 3: "仟"}),
        ("两人分别拾万元整", {}),
        ("两人分别伍万元整", {}),
        ("人参万元一斤", {}),
        ("新臺幣參萬元整", {}),
        ("共计叁仟零伍拾元", {}),
    ],
)
def test_a_sum_is_mended_only_where_its_value_is_beyond_doubt(text, mended):
    reading = read(text)
    assert dict(miswritten_numerals(reading.text, reading.written)) == mended


@pytest.mark.parametrize(
    ("before", "wrong", "after", "right", "changes"),
    [
        ("人民币玖", "柏", "元", "万", True),
        ("共", "四", "人", "十", True),
        ("第", "是", "章", "十", True),
        ("共3", "完", "元", "万", True),
        ("二〇二", "二", "年", "", True),
        ("三百", "", "元", "万", True),
        ("他", "一", "经走了", "已", False),
        ("", "万", "成任务", "完", False),
        ("第三", "各", "问题", "个", False),
        ("以防万", "以", "", "一", False),
    ],
)
def test_which_edits_change_a_number(before, wrong, after, right, changes):
    text = before + wrong + after
    assert changes_a_number(text, len(before), len(before + wrong), right) == changes
