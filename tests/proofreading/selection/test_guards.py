import pytest

from chinese_nlp_plugin.proofreading.checks.spelling.check import WRONG_CHARACTER
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.proofreading.selection.lists import RuleBook
from chinese_nlp_plugin.proofreading.selection.selector import Selector
from chinese_nlp_plugin.text.reading import read
from tests.proofreading.selection.test_name_guard import KnowsLiMing

EDIT, SUSPECT, NOTHING = (1, 0), (0, 1), (0, 0)


def outcome(text, findings=(), rules=None):
    selector = Selector(0.8, rule_book=RuleBook(rules or {}), name_tagger=KnowsLiMing())
    (correction,) = selector.select([read(text)], [findings])
    return len(correction.edits), len(correction.suspects)


@pytest.mark.parametrize(
    ("text", "wrong", "right", "expected"),
    [
        ("他说：“我们去看店影吧。”", "店", "电", EDIT),
        ("请打开“店影”频道。", "店", "电", EDIT),
        ("有人把“电影”写成了“店影”。", "店", "电", SUSPECT),
        ("有人把「電影」寫成「店影」。", "店", "電", SUSPECT),
        ("病句：“我们去看店影吧。”", "店", "电", SUSPECT),
        ('他写过"电影"和"店影"。', "店", "电", SUSPECT),
        ("店影→电影", "店", "电", SUSPECT),
        ("别把电影打成店影。", "店", "电", SUSPECT),
        ("别写“笔赛”这样的错字。我们去看店影。", "店", "电", EDIT),
        ("佢听朝要返学。", "听", "明", NOTHING),
        ("我哋去睇戲。然後飲茶。", "飲", "喝", NOTHING),
        ("重点解决了店影的问题。", "店", "电", EDIT),
        ("其翼若垂天之云，鹏之徙于南冥也。", "冥", "溟", SUSPECT),
        ("我们读了“野火烧不尽，春风吹又生”。", "尽", "完", SUSPECT),
        ("《史记》记载：“桃李不言，下自成蹊。”", "蹊", "溪", SUSPECT),
        ("《日记》写道：“我们去看了店影。”", "店", "电", EDIT),
        ("这家面馆取名“面面聚到”。", "聚", "俱", NOTHING),
        ("他说这份报告“面面聚到”。", "聚", "俱", EDIT),
        ("他也几乎不看店影。", "店", "电", EDIT),
        ("東京駅前図書館", "図", "圖", NOTHING),
        ("這裏有店影。", "店", "電", EDIT),
        ("共三百元", "百", "千", NOTHING),
        ("在李明在", "明", "和", NOTHING),
        ("這位是高云女士。", "云", "雲", NOTHING),
        ("這裡有烏云。", "云", "雲", EDIT),
    ],
)
def test_a_finding_passes_the_guards_though_it_is_no_guess(text, wrong, right, expected):
    at = text.index(wrong)
    assert outcome(text, [Finding(WRONG_CHARACTER, at, at + 1, (right,), 0.99)]) == expected


@pytest.mark.parametrize(
    ("text", "wrong", "right", "expected"),
    [
        ("请带上私人材料。", "人材", "人才", SUSPECT),
        ("請帶上個人材料。", "人材", "人才", SUSPECT),
        ("我们需要人材。", "人材", "人才", EDIT),
        ("登陆艇靠岸了。", "登陆", "登录", SUSPECT),
        ("请点击“登陆”。", "登陆", "登录", EDIT),
        ("不要写“登陆”。", "登陆", "登录", SUSPECT),
        ("我在這裏等。", "裏", "裡", EDIT),
        ("请发 MAIL。", "AI", "人工智能", SUSPECT),
        ("跑了5KM。", "KM", "km", EDIT),
        ("一共13个。", "3个", "三个", SUSPECT),
        ("一共3个。", "3个", "三个", EDIT),
        ("二零一九年", "零", "〇", EDIT),
        ("在李明在", "明", "和", SUSPECT),
        ("在李明在", "李明", "李和", EDIT),
        ("佢哋去睇店影。", "店影", "电影", EDIT),
    ],
)
def test_a_users_rule_is_a_suspect_where_it_matches_by_accident(text, wrong, right, expected):
    assert outcome(text, rules={wrong: right}) == expected


def test_a_doubtful_match_gives_way_to_a_sure_one():
    assert outcome("请带上私人材料。", rules={"人材": "人才", "材料": "资料"}) == EDIT
