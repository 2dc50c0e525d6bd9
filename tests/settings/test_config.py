import pytest

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.results import Edit
from chinese_nlp_plugin.settings.config import (
    CONFIG_NAME,
    Config,
    protect_word,
    read_config,
    unprotect_word,
)
from chinese_nlp_plugin.settings.protecting import config_to_extend, is_within, word_to_protect
from chinese_nlp_plugin.settings.resolving import Configs
from tests import toy

FULL = """# 我们项目的设置，请大家不要随便修改。
checks = ["spelling", "names"]
min-confidence = 0.5
protect = [
  "花呗",  # 产品
]
exclude = ["drafts/"]

[rules]
"因该" = "应该"
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_the_nearest_file_is_read_however_it_was_saved(tmp_path, encoding):
    toy.write(tmp_path / CONFIG_NAME, "not read")
    path = toy.write(tmp_path / "a" / CONFIG_NAME, FULL.replace("\n", "\r\n"), encoding)
    expected = Config(path, ("spelling", "names"), 0.5, ("花呗",), {"因该": "应该"}, ("drafts/",))
    assert (
        Configs().of_file(tmp_path / "a/b/c.md") == Configs().in_folder(tmp_path / "a") == expected
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# min_confidence = 1\nmin_confidence = 1", ":2: unknown key .* mean 'min-confidence'"),
        ("\n\n[tool]\na = 1", ":3: unknown key 'tool'; the keys are checks"),
        ('protect = ["a"]\nchecks = ["grammar"]', ":2: checks: unknown check 'grammar'"),
        ("checks = []", ":1: checks: no check"),
        ("min-confidence = true", ":1: min-confidence: expected a number"),
        ("min-confidence = nan", ":1: min-confidence: expected a number"),
        ('\nprotect = "花呗"', ":2: protect: expected a list"),
        ('protect = [""]', ":1: protect: expected strings"),
        ('exclude = ["!"]', ":1: exclude: "),
        ('rules = ["a"]', ":1: rules: expected a table"),
        ('[rules]\n"甲" = "乙"\n"丙" = 1', ":3: rules: a rule needs"),
        ('[rules]\n"甲" = "乙"\nchecks = "all"', ":3: rules: checks .* move it above"),
        ('[rules]\n"甲" = "乙"\n"甲" = "丙"', ":[23]: .*already exists"),
        ('[rules]\n"甲" = "乙"\n"\\\\d+KM" = "公里"', ":3: rules: the rule "),
        ("[rules]\n\n'\\d+KM' = '公里'", ":3: rules: the rule "),
        ('[rules]\n\n"甲" = {too = "乙"}', ":3: .*takes to, message and suspect, not 'too'"),
        ('[rules."甲"]\nsuspect = "yes"', ":1: .*true or false for suspect"),
        ('[rules]\n"甲" = {suspect = false}', ":2: .*can only suspect"),
        ("[rules]\n'\\d+KM' = {message = '用公里'}", ":2: rules: the rule "),
        ('ignore = [\n"rule",\n"numbers/unit_case",\n]', ":3: .*nearest is 'numbers/unit-case'"),
        ('ignore = ["doubled"]', ":1: ignore: .*nearest is 'punctuation/doubled'"),
        ('ignore = ["usage"]', ":1: ignore: 'usage' is a whole check"),
        ('\nlanguage = "cn"', ":2: language: expected 'zh' or 'en'"),
        ("baseline = true", ":1: baseline: expected the name of a file"),
        ('[rules]\n因该 = "应该"', ":2: .*straight quotes"),
        ("\nprotect = [“花呗”]", ":2: .*straight quotes"),
    ],
)
def test_an_error_names_its_line(tmp_path, text, message):
    with pytest.raises(InputError, match=CONFIG_NAME + message):
        read_config(toy.write(tmp_path / CONFIG_NAME, text))


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_protecting_a_word_changes_nothing_else(tmp_path, ending):
    before = FULL.replace("\n", ending)
    path = toy.write(tmp_path / CONFIG_NAME, before)
    assert [protect_word(path, word) for word in ('借"呗', "花呗")] == [True, False]
    assert read_config(path).protect == ("花呗", '借"呗')
    assert [unprotect_word(path, '借"呗') for _ in range(2)] == [True, False]
    assert path.read_bytes() == before.encode()


@pytest.mark.parametrize("before", [None, '[rules]\n"甲" = "乙"'])
def test_the_list_is_made_where_there_is_none(tmp_path, before):
    path = tmp_path / CONFIG_NAME
    if before:
        toy.write(path, before)
    protect_word(path, "花呗")
    assert read_config(path) == Config(
        path, protect=("花呗",), rules={"甲": "乙"} if before else {}
    )


def test_a_new_config_goes_where_the_file_will_find_it(tmp_path, monkeypatch):
    (tmp_path / "repository" / ".git").mkdir(parents=True)
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    homes = {"a/b.md": "here", "../other/b.md": "other", "../repository/a/b.md": "repository"}
    for name, home in homes.items():
        assert config_to_extend(name, Config()) == tmp_path / home / CONFIG_NAME


@pytest.mark.parametrize(
    ("text", "start", "end", "replacement", "word"),
    [
        ("我用花呗买书", 3, 4, "费", "花呗"),
        ("我用花\n呗买书", 4, 5, "费", "花呗"),
        ("這個問提很難", 3, 4, "題", "問提"),
        ("好，他地书", 3, 4, "的", "他地"),
        ("去图书看书", 3, 3, "馆", "图书看书"),
    ],
)
def test_the_offered_word_holds_back_its_edit(text, start, end, replacement, word):
    edit = Edit(start, end, text[start:end], replacement, 0.9)
    assert word_to_protect(text, edit) == word
    assert is_within(text, edit, [word])
    assert not is_within(text, edit, [text[0]])
