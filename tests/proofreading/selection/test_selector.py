from dataclasses import replace

import pytest

from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.proofreading.registry import rules
from chinese_nlp_plugin.proofreading.selection.lists import ProtectedWords, RuleBook
from chinese_nlp_plugin.proofreading.selection.selector import Selector
from chinese_nlp_plugin.text.reading import read


def rule_of(kind):
    return next(rule for rule in rules().values() if rule.kind.name == kind)


def select(passage, *findings, protect=(), rules=None):
    selector = Selector(
        0.8, ProtectedWords(protect), RuleBook(rules or {}), min_suspect_confidence=0.4
    )
    (correction,) = selector.select([read(passage)], [findings])
    return correction


def guess(start, replacement, confidence=0.9, kind="spelling", length=1, **options):
    replacements = tuple(replacement.split("/"))
    return Finding(
        rule_of(kind), start, start + length, replacements, confidence, guessed=True, **options
    )


@pytest.mark.parametrize(
    ("text", "protected", "rules", "corrected"),
    [
        ("甲乙甲", [], {"甲": "丙丙"}, "丙丙乙丙丙"),
        ("甲乙丙丁", [], {"甲乙": "一", "乙丙丁": "二"}, "甲二"),
        ("甲甲甲", [], {"甲甲": ""}, "甲"),
        ("甲乙", [], {"甲": "乙", "乙": "甲"}, "乙甲"),
        ("甲乙丙乙", ["甲乙"], {"乙丙": "一", "乙": "二"}, "甲乙丙二"),
        ("甲 http://a.cn/甲", [], {"甲": "乙"}, "乙 http://a.cn/甲"),
        ("甲 乙", [], {"甲 乙": "丙"}, "丙"),
        ("甲\n乙", [], {"甲乙": "丙乙丁"}, "丙\n乙丁"),
        ("甲\n乙", ["甲乙"], {"乙": "丙"}, "甲\n乙"),
        ("Node.js 和 Node", [], {"Node": "Node.js"}, "Node.js 和 Node.js"),
        ("甲乙，丙甲乙，丙\n甲乙", [], {"甲乙": "丙甲乙"}, "丙甲乙，丙甲乙，丙\n甲乙"),
        ("甲乙甲，甲", [], {"甲": "甲乙甲"}, "甲乙甲，甲乙甲"),
    ],
)
def test_rules_fire_everywhere_longest_first_but_not_in_protected_words(
    text, protected, rules, corrected
):
    assert select(text, protect=protected, rules=rules).corrected == corrected


def test_the_edits_of_a_word_stand_or_fall_together():
    unsure = select("看店映了", guess(1, "电", 0.99, group=1), guess(2, "影", 0.79, group=1))
    assert unsure.edits == ()
    assert [suspect.replacement for suspect in unsure.suspects] == ["电", "影"]
    word = guess(1, "电", group=1), guess(2, "影", group=1)
    assert select("看店映了", *word).corrected == "看电影了"
    assert select("看店映了", *word, protect=["映"]).corrected == "看店映了"


def test_suspects_are_likely_findings_that_overlap_no_edit():
    findings = guess(0, "丙/丁"), guess(0, "戊", 0.6), guess(2, "丙", 0.6), guess(4, "丙", 0.1)
    correction = select("甲乙甲乙甲乙", *findings, guess(5, "丙", 1, only_suspect=True))
    assert [(edit.start, edit.alternatives) for edit in correction.edits] == [(0, ("丁",))]
    assert [suspect.start for suspect in correction.suspects] == [2, 5]


def test_a_model_may_have_to_be_surer_than_a_rule_to_raise_a_suspect():
    by_rule = Finding(rule_of("punctuation"), 1, 2, ("，",), 0.45)
    findings = by_rule, guess(2, "丙", 0.5), guess(4, "丙", 0.55)
    selector = Selector(0.8, min_suspect_confidence=0.55)
    (correction,) = selector.select([read("甲,甲乙甲")], [findings])
    assert [suspect.start for suspect in correction.suspects] == [1, 4]


def test_what_lies_between_two_brackets_is_settled_on_its_own():
    ends = [
        Finding(rule_of("punctuation"), at, at + 1, (new,), 0.95, group=1)
        for at, new in ((0, "（"), (3, "）"))
    ]
    assert select("(店影)", *ends, guess(1, "电", group=1)).corrected == "（电影）"
    assert select("(店影)", *ends, guess(1, "电", 0.5, group=1)).corrected == "（店影）"


def test_one_error_gets_one_account():
    findings = guess(1, "", 0.95, "surplus"), guess(2, "丁"), guess(4, "丁", 0.9, "missing", 0)
    assert select("甲乙丙甲乙", *findings).corrected == "甲丙甲丁乙"


def test_nothing_is_inserted_into_a_protected_word_but_it_may_stand_beside_one():
    gaps = [guess(at, "丁", kind="missing", length=0) for at in range(3)]
    results = [select("甲乙", gap, protect=["甲乙"]).corrected for gap in gaps]
    assert results == ["丁甲乙", "甲乙", "甲乙丁"]


@pytest.mark.parametrize(
    ("passage", "corrected"),
    [
        ("看店\n映", "看电\n影"),
        ("看 店 映 吧", "看 电 影 吧"),
        ("\u2f08店映", "\u2f08电影"),
        ("看\u2f08映", "看\u2f08影"),
    ],
)
def test_breaks_spaces_and_radicals_stay(passage, corrected):
    assert select(passage, guess(1, "电"), guess(2, "影")).corrected == corrected


def test_the_model_never_changes_a_sum():
    correction = select("玖柏元", guess(1, "万", 0.99))
    assert correction.edits == correction.suspects == ()


@pytest.mark.parametrize(
    ("passage", "corrected"),
    [
        ("甲请写信12@a.cn", "乙请写信12@a.cn"),
        ("见http://a.cn/b甲", "见http://a.cn/b乙"),
        ("见http://a.cn/b甲/c", "见http://a.cn/b甲/c"),
        ("见http://a.cn/丙甲", "见http://a.cn/丙甲"),
        ("见http://a.cn/?q=甲，", "见http://a.cn/?q=甲，"),
        ("，甲@a.cn", "，甲@a.cn"),
    ],
)
def test_an_address_ends_where_the_sentence_goes_on(passage, corrected):
    assert select(passage, guess(passage.index("甲"), "乙")).corrected == corrected


def test_an_edit_is_as_safe_as_its_rule_unless_its_finding_says_otherwise():
    for rule_is_safe in False, True:
        rule = replace(rule_of("punctuation"), safe=rule_is_safe)
        findings = [
            Finding(rule, at, at + 1, ("，",), safe=safe)
            for at, safe in ((1, None), (3, False), (5, True))
        ]
        edits = select("甲,乙,丙,丁", *findings).edits
        assert [edit.safe for edit in edits] == [rule_is_safe, False, True]


def test_a_group_is_safe_only_as_a_whole_and_a_suspect_never_is():
    word = guess(1, "电", group=1, safe=True), guess(2, "影", group=1, safe=False)
    assert [edit.safe for edit in select("看店映了", *word).edits] == [False, False]
    (suspect,) = select("看店影了", guess(1, "电", 0.5, safe=True)).suspects
    assert not suspect.safe


def test_a_users_rule_is_safe_unless_a_guard_doubts_its_match():
    correction = select("人材难得，个人材料", rules={"人材": "人才"})
    assert [each.safe for each in (*correction.edits, *correction.suspects)] == [True, False]


def test_of_two_accounts_of_one_error_the_safe_one_stays():
    findings = guess(1, "电", 0.99, safe=False), guess(1, "电影", 0.9, length=2, safe=True)
    assert [(edit.original, edit.safe) for edit in select("看店影", *findings).edits] == [
        ("店影", True)
    ]
