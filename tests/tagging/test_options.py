import multiprocessing
import pickle

import pytest

from chinese_nlp_plugin import InputError, Tagger
from chinese_nlp_plugin.tagging.dictionary import Dictionary
from tests.tagging.fakes import KnowsNames

TEXT = "李明2024年3月5日读了《上海市消防条例》，付给云雀5%。"


def labelled(nested=False, listed=None, **options):
    tagger = Tagger(KnowsNames(), listed and Dictionary(listed), **options)
    return [f"{each.text}/{each.label}" for each in tagger.tag(TEXT, nested).entities]


def test_labels_choose_among_the_models_the_dictionarys_and_the_rules():
    assert labelled() == ["李明/PER", "上海/LOC"]
    assert labelled(labels="LOC, DATE") == ["2024年3月5日/DATE", "上海/LOC"]
    assert labelled(labels=["产品"], listed={"云雀": "产品"}) == ["云雀/产品"]
    assert labelled(labels="all")[2:] == ["《上海市消防条例》/LAW", "5%/PERCENT"]


def test_a_name_within_a_value_is_nested_unless_it_is_listed():
    assert labelled(True, labels="LAW,LOC") == ["《上海市消防条例》/LAW", "上海/LOC"]
    assert labelled(labels="LAW,LOC", listed={"上海": "LOC"}) == ["上海/LOC"]


@pytest.mark.parametrize(
    "options", [{"labels": "PRE"}, {"labels": ""}, {"min_confidence": 2}, {"min_confidence": "1"}]
)
def test_a_bad_option_is_refused(options):
    with pytest.raises(InputError):
        labelled(**options)


def test_min_confidence_drops_only_the_models_doubtful_names():
    assert labelled(labels="PER,PERCENT", min_confidence=1) == ["5%/PERCENT"]


def test_the_error_for_a_text_that_is_none_gives_its_index():
    with pytest.raises(TypeError, match="NoneType, at index 2"):
        list(Tagger(KnowsNames()).tag_many(["好", "好", None]))


@pytest.mark.parametrize("pattern", [r"\d+元", "第.*号", "[0-9]+年", "(甲|乙)方", "^合同$"])
def test_a_regular_expression_in_a_dictionary_is_refused(pattern, tmp_path):
    with pytest.raises(InputError, match="regular expression"):
        Dictionary({pattern: "X"})
    (tmp_path / "names.tsv").write_text(f"云雀\tX\n{pattern}\tX\n", encoding="utf-8")
    with pytest.raises(InputError, match=r"names\.tsv:2: .*regular expression"):
        Tagger.load("entities-small", dictionary=tmp_path / "names.tsv")


def test_names_with_odd_marks_are_no_regular_expressions():
    Dictionary(dict.fromkeys(["C++", "*ST海润", "A[1]", ".NET", "张*", "Yahoo!", "(株)山田"], "X"))


def test_a_tagger_can_be_sent_to_a_pool_without_its_weights():
    tagger = Tagger.load("entities-small", dictionary={"云雀": "产品"}, labels="all")
    assert len(pickle.dumps(tagger)) < 5000
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(tagger.tag, [TEXT, TEXT], 1) == [tagger.tag(TEXT)] * 2
