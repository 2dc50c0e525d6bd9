import pytest

from chinese_nlp_plugin import InputError
from chinese_nlp_plugin.files.word_lists import read_rules, read_words
from tests import toy

WORDS = ["花呗", "喵星人", "A股"]
RULES = {"店影": "电影", "笔赛": "比赛"}


@pytest.mark.parametrize(
    "text",
    [
        "花呗 20 nz\n喵星人 3\nA股 n\n",
        "花呗\t20\n喵星人\t0.5\nA股\t7\tn\n",
        "花呗，喵星人、A股",
        "## 产品\n- 花呗\n* **喵星人**\n- [x] `A股`\n",
        "1. 花呗\n2、喵星人\n（3） A股\n",
        "花呗 # 产品\n喵星人#网络用语\nA股 // 金融\n",
        "“花呗”、「喵星人」 “A股”",
        "花呗 喵星人;A股",
        '"花呗", "喵星人",\n"A股"',
        '["花呗", "喵星人", "A股"]',
        "# 产品 名称\n花呗\n喵星人\n\ufeffA股\n",
    ],
)
def test_protected_words_in_any_layout(tmp_path, text):
    assert read_words(toy.write(tmp_path / "words", text)) == WORDS


@pytest.mark.parametrize(
    "word", ["iPhone 15", "Windows 专业版", "纽 约", "#话题#", "a,b", "3.15晚会", "C#语言"]
)
def test_a_phrase_stays_whole(tmp_path, word):
    assert read_words(toy.write(tmp_path / "words", word)) == [word]


def test_a_word_with_a_note_in_brackets_is_protected_both_ways(tmp_path):
    assert read_words(toy.write(tmp_path / "words", "花呗（产品）")) == ["花呗（产品）", "花呗"]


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
        ("a.csv", "用词规范,\n错误,正确\n店影,电影\n错误,正确\n笔赛,比赛\n"),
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


@pytest.mark.parametrize("line", ["店影 → 电影", 'protect = ["花呗"]', r"花呗\d+", "花呗.*"])
def test_what_is_no_word_to_protect_is_refused(tmp_path, line):
    with pytest.raises(InputError, match="words:2: "):
        read_words(toy.write(tmp_path / "words", f"花呗\n{line}\n"))


@pytest.mark.parametrize(
    "header",
    [
        "规范用语,错误用语",
        "推荐写法 避免写法",
        "应改为,文中用词",
        "preferred,avoid",
        "original,note",
    ],
)
def test_an_unknown_header_is_refused(tmp_path, header):
    with pytest.raises(InputError, match="a:1: this header is not known: name the columns"):
        read_rules(toy.write(tmp_path / "a", f"{header}\n电影,店影\n"))


@pytest.mark.parametrize("first", ["连结词 连接词", "teh,the", "JS\tJavaScript", "建意 建议"])
def test_a_first_rule_is_not_taken_for_an_unknown_header(tmp_path, first):
    assert len(read_rules(toy.write(tmp_path / "a", f"{first}\n店影,电影\n"))) == 2


@pytest.mark.parametrize(
    "line",
    [
        "店影： 电影",
        "店影 →电影",
        "- 店影,电影",
        "2.店影 电影",
        "店影 #待定",
        "“店影” “电影”",
        "店影、电映 电影",
        "店影|电映\t电影",
        "[0-9]+公分 厘米",
        r"(\d+)KG \1kg",
        "^店影 电影",
        "店影\0 电影",
    ],
)
def test_a_rule_that_would_never_fire_is_refused(tmp_path, line):
    with pytest.raises(InputError, match="a:2: "):
        read_rules(toy.write(tmp_path / "a", f"笔赛 比赛\n{line}\n"))


def test_a_pattern_is_refused_in_a_mapping_too_but_a_command_is_not():
    with pytest.raises(InputError, match="not as a regular expression"):
        read_rules({r"\d+KG": "kg"})
    rules = {r"\dots": "……", "注意:": "注意：", "C++": "C++语言", "店影|乙": "电影|乙"}
    assert read_rules(rules) == rules
