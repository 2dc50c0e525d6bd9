import pytest

from chinese_nlp_plugin import InputError
from chinese_nlp_plugin.text.word_lists import read_rules, read_words
from tests import toy

WORDS = ["花呗", "喵星人", "A股"]
RULES = {"店影": "电影", "笔赛": "比赛"}


@pytest.mark.parametrize(
    "text",
    [
        "花呗 20 nz\n喵星人 3\nA股 n\n",
        "花呗\t20\n喵星人\t0.5\nA股\t7\tn\n",
        "花呗，喵星人、A股",
        "花呗 喵星人;A股",
        '"花呗", "喵星人",\n"A股"',
        '["花呗", "喵星人", "A股"]',
        "# 产品 名称\n花呗\n喵星人\n\ufeffA股\n",
    ],
)
def test_protected_words_in_any_layout(tmp_path, text):
    assert read_words(toy.write(tmp_path / "words", text)) == WORDS


@pytest.mark.parametrize("word", ["iPhone 15", "Windows 专业版", "纽 约", "#话题#", "a,b"])
def test_a_phrase_stays_whole(tmp_path, word):
    assert read_words(toy.write(tmp_path / "words", word)) == [word]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a", "# two words\n#注释\n店影 电影\n笔赛 比赛\n"),
        ("a", "correct\twrong\n电影\t店影\n比赛\t笔赛\n"),
        ("a", "正确写法 错误写法\n电影 店影\n比赛 笔赛\n"),
        ("a", "word\treplacement\n店影\t电影\n笔赛\t比赛\n"),
        ("a", '"店影"\t"电影"\n"笔赛" "比赛"\n'),
        ("a", "店影,电影\n笔赛, 比赛\n"),
        ("a", "店影，电影\n笔赛;比赛\n"),
        ("a.csv", 'sep=,\n"店影", "电影",\n,,\n笔赛,比赛,\n'),
        ("a.csv", "id,right,wrong,note\n1,电影,店影,\n2,比赛,笔赛,同音 字\n"),
        ("a", "id\tnote\twrong\tright\n\t\t店影\t电影\n2\t同音\t笔赛\t比赛\n"),
    ],
)
def test_rules_in_any_layout(tmp_path, name, text):
    assert read_rules(toy.write(tmp_path / name, text)) == RULES


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("錯誤", "错误"),
        ("正確", "正确"),
        (",", "，"),
        ("好,", "好，"),
        ('"甲"', "“甲”"),
        ("#甲", "#乙"),
    ],
)
@pytest.mark.parametrize("between", ["\t", " "])
def test_a_first_rule_is_no_header_comment_or_table(tmp_path, wrong, right, between):
    assert read_rules(toy.write(tmp_path / "a", wrong + between + right)) == {wrong: right}


@pytest.mark.parametrize("text", ["wrong,right\n甲,乙,丙\n", "wrong,right\n甲,\n", '\n"甲,乙\n'])
def test_a_bad_row_is_named(tmp_path, text):
    with pytest.raises(InputError, match=r"a\.csv:2: "):
        read_rules(toy.write(tmp_path / "a.csv", text))
