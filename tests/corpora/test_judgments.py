"""Training data for judgments: anonymised names, and a teacher's labels mended."""

import re

import pytest

from chinese_nlp_plugin.corpora.synthesis.anonymised import (
    masked_again,
    unmasked,
    with_whole_people,
)
from chinese_nlp_plugin.corpora.synthesis.judgments import with_whole_organisations
from chinese_nlp_plugin.results import Entity, Tagging


def tagged(text, **names):
    spans = [(m, label) for label, name in names.items() for m in re.finditer(name, text)]
    return Tagging(text, tuple(Entity(*m.span(), m[0], label) for m, label in spans))


def names(tagging):
    return [f"{entity.text}/{entity.label}" for entity in tagging.entities]


def test_a_mask_takes_a_stem_or_a_digit_but_no_amount():
    assert unmasked("赵某甲、赵某3给钱某某5万元某些") == "赵伟明、赵伟明给钱伟明5万元某些"


def test_a_name_that_only_the_stand_ins_made_is_unknown():
    text = "赵某敏和钱某某在某小区"
    labelled = tagged(unmasked(text), PER="赵伟敏|钱伟明在", LOC="伟小区")
    assert names(masked_again(text, labelled)) == ["赵某敏/PER", "钱某某在/?", "某小区/?"]


def test_a_corpus_that_marks_only_the_surname_gets_the_whole_name():
    assert names(with_whole_people(tagged("赵某某和钱某乙", PER="赵|钱"))) == [
        "赵某某/PER",
        "钱某乙/PER",
    ]


@pytest.mark.parametrize(
    ("text", "found", "mended"),
    [
        ("被告星河公司", "被告星河公司", ["星河公司/ORG"]),
        ("在杭州市西湖区人民法院", "西湖区人民法院", ["杭州市西湖区人民法院/ORG", "杭州市/LOC"]),
        ("星河中心（普通合伙）", "星河中心", ["星河中心（普通合伙）/ORG"]),
    ],
)
def test_an_organisations_ends_are_mended(text, found, mended):
    assert names(with_whole_organisations(tagged(text, ORG=found, LOC="杭州市"))) == mended
