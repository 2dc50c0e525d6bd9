import random

import pytest

from chinese_nlp_plugin.proofreading.checks.usage import entries
from chinese_nlp_plugin.proofreading.checks.usage.check import USAGE
from chinese_nlp_plugin.proofreading.contract import Subject
from chinese_nlp_plugin.proofreading.selection.selector import Selector
from chinese_nlp_plugin.text.data_files import read_table
from chinese_nlp_plugin.text.reading import read
from tests import toy


def correct(text, *rest_of_document):
    reading = read(text)
    note = USAGE.survey([text, *rest_of_document])(0, text)
    return Selector(0.5).select([reading], [USAGE.find(Subject(reading, note))])[0]


@pytest.mark.parametrize(
    ("rule", "text", "corrected"),
    [
        ("variant-form", "昨晚的演出十分精采。", "昨晚的演出十分精彩。"),
        ("misspelt-word", "前面也许是个陷井。", "前面也许是个陷阱。"),
        ("misspelt-idiom", "大家对此一愁莫展。", "大家对此一筹莫展。"),
        ("misspelt-idiom", "他迫不急\n待地拆开了信。", "他迫不及\n待地拆开了信。"),
        ("confused-word", "截止目前，已有九人报名。", "截至目前，已有九人报名。"),
        ("confused-word", "忘了登陆密码怎么办？", "忘了登录密码怎么办？"),
        ("confused-word", "司机必需遵守交通规则。", "司机必须遵守交通规则。"),
        ("confused-word", "墙上贴着一张招聘启示。", "墙上贴着一张招聘启事。"),
        ("confused-word", "我们渡过了一个愉快的周末。", "我们度过了一个愉快的周末。"),
        ("stray-character", "这个問題还没有解决。", "这个问题还没有解决。"),
        ("stray-character", "这里还有兩个优惠劵。", "这里还有两个优惠券。"),
    ],
)
def test_what_cannot_be_right_is_edited(rule, text, corrected):
    result = correct(text)
    assert result.corrected == corrected
    assert {edit.rule for edit in result.edits} == {f"usage/{rule}"}


@pytest.mark.parametrize(
    ("rule", "text", "original", "replacement"),
    [
        ("variant-form", "这道菜的份量很足。", "份量", "分量"),
        ("dated-form", "请核对你的帐户。", "帐户", "账户"),
        ("near-idiom", "老师应当因才施教。", "因才施教", "因材施教"),
        ("confused-word", "这是一家非盈利组织。", "盈利", "营利"),
        ("misspelt-idiom", "他們對這件事一愁莫展。", "一愁莫展", "一籌莫展"),
        ("stray-character", "物產十分丰富。", "產", "产"),
        ("double-estimate", "走过去大约20分钟左右。", "左右", ""),
        ("double-estimate", "会场来了近300多人。", "多", ""),
        ("fall-by-times", "耗电量减少了三倍。", "倍", "倍"),
        ("faulty-negation", "为了避免悲剧不再重演，他们加了护栏。", "不再", "不再"),
        ("redundant-word", "这件事涉及到很多人。", "涉及到", "涉及"),
        ("mixed-construction", "他迟到的原因是因为堵车。", "是因为", "是"),
    ],
)
def test_what_may_be_right_is_only_suspected(rule, text, original, replacement):
    result = correct(text)
    assert result.corrected == text
    found = [(each.rule, each.original, each.replacement) for each in result.suspects]
    assert found == [(f"usage/{rule}", original, replacement)]


@pytest.mark.parametrize(
    "text",
    [
        "请选择指定单元格，再设计画面。",
        "路口的交通标识很清楚。",
        "这只股票被调出了成份股。",
        "今晚吃巴沙鱼。",
        "这样做既使他满意，又省了钱。",
        "申请截止到下周五，截止时间是中午。",
        "台风将在今晚登陆。",
        "这是完成任务所必需的条件。",
        "由于执法不力影响了进度。",
        "她写过一本《世外桃园》。",
        "“再接再励”是常见的写法。",
        "蚊香的广告写着“从此高枕无油”。",
        "這項計畫的成份很複雜，他的身分也不明。",
        "於是她成為皇后，再成為太后。",
        "他們都來了。我们还没有开始讨论这个问题。",
        "这块匾上题着“萬世師表”四个大字。",
        "“马”的繁体是馬，这个字有十画。",
        "合约3年左右就会到期。",
        "市盈率下降到10倍。",
        "他无时无刻不在想家。",
    ],
)
def test_right_text_that_looks_wrong_is_left_alone(text):
    result = correct(text)
    assert not result.edits and not result.suspects


def test_the_document_settles_the_script_of_a_short_line():
    simplified = "这个问题还没有解决，我们会继续讨论，请关注后续进展。"
    assert not correct("注意事項").suspects
    assert [each.replacement for each in correct("注意事項", simplified).suspects] == ["项"]
    assert not correct("这个問題还没有解决。", "這個問題還沒有解決，我們會繼續討論。").edits


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("大家对此一愁莫展。", True),
        ("截止目前，已有九人报名。", True),
        ("这个道理很难辩别。", True),
        ("他在安祥旅馆住下了。", False),
        ("昨晚的演出十分精采。", False),
    ],
)
def test_a_misspelling_is_safe_to_mend_unless_it_may_be_a_name_or_a_choice(text, safe):
    assert [edit.safe for edit in correct(text).edits] == [safe]


def test_a_doubtful_form_that_the_document_keeps_using_is_meant():
    text, wrong = "请画出函数的图象。", "前面也许是个陷井。"
    assert correct(text, text).suspects and not correct(text, text, text).suspects
    assert correct(wrong, wrong, wrong).edits


def test_a_document_that_cites_many_traditional_characters_has_no_strays():
    modern = "这个问题还没有解决，我们会继续讨论。" * 30
    assert correct("这个問題还没有解决。", modern).edits
    assert not correct(
        "这个問題还没有解决。", modern, "學而時習，溫故為師，見賢思齊，遠來說樂。"
    ).edits


def test_a_confused_word_is_explained_by_the_sense_of_the_right_one():
    (edit,) = correct("请登陆学校官网查询。").edits
    assert edit.message.endswith("“登录”指进入网站或系统。")


def test_the_tables_are_well_formed_and_agree():
    listed = [entry for each in entries.entries().values() for entry in each]
    always_wrong = {entry.wrong for entry in listed if not entry.contexts}
    for entry in listed:
        assert entry.right != entry.wrong and entry.right not in always_wrong
        assert not entry.rule.edits or len(entry.right) == len(entry.wrong)
        for context in entry.contexts:
            before, after = entries.sides(context.removeprefix("!"))
            assert after.pattern or before or context == "_"
    idioms = {row[0] for row in read_table(entries.__package__, "common_idioms.txt")}
    assert idioms.isdisjoint(always_wrong)


def test_findings_stay_inside_any_text_and_never_overlap():
    rng, words, count = random.Random(0), sorted(entries.entries()), 0
    for _ in range(100):
        parts = [toy.awkward_text(rng), *rng.sample(words, 4), *rng.sample("，。“”《》這们", 3)]
        reading = read("".join(rng.sample(parts, len(parts))))
        places = [at for f in USAGE.find(Subject(reading)) for at in range(f.start, f.end)]
        assert len(places) == len(set(places))
        assert all(0 <= at < len(reading.text) for at in places)
        count += len(places)
    assert count > 100
