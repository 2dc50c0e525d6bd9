import random

import pytest

from chinese_nlp_plugin.corpora.synthesis.name_maker import NameMaker
from chinese_nlp_plugin.errors import InputError
from tests.corpora.public_entities import write_data
from tests.corpora.taggings import marked

SENTENCES = [marked("陈小云来了", "陈小云/PER")]


@pytest.fixture
def lexicons(tmp_path):
    return write_data(tmp_path) / "lexicons"


def make(lexicons):
    return NameMaker(lexicons, SENTENCES, random.Random(0)).make(400)


def test_names_are_repeatable_and_their_parts_are_labelled(lexicons):
    names = make(lexicons)
    assert names == make(lexicons)
    assert marked("电影") in names
    assert marked("杭州市西湖区", "杭州市/LOC", "西湖区/LOC") in names
    assert marked("杭州大学", "杭州大学/ORG", "杭州/LOC") in names
    for name in names:
        assert all(name.text[e.start : e.end] == e.text for e in name.entities)


def test_lexicons_may_be_saved_on_windows(lexicons):
    expected = make(lexicons)
    for file in lexicons.glob("*/*"):
        file.write_text(file.read_text(encoding="utf-8"), encoding="utf-16", newline="\r\n")
    assert make(lexicons) == expected


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("names/surnames.tsv", "Name,TF\n", "surnames.tsv: no line starts with a Chinese word"),
        ("divisions/areas.csv", "330106,西湖区\n", "areas.csv:1: the header"),
        ("divisions/areas.csv", "code,name\n西湖区\n", "areas.csv:2: expected a division's code"),
    ],
)
def test_a_bad_lexicon_is_named(lexicons, name, text, message):
    (lexicons / name).write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        make(lexicons)
