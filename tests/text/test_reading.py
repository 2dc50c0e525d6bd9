import random
import unicodedata

import pytest

from chinese_nlp_plugin.text.reading import read
from tests import toy


@pytest.mark.parametrize(
    ("passage", "text"),
    [
        ("明天开\n会，\r\n别迟到", "明天开会，别迟到"),
        ("明天开会。\n别迟到\n\n好吧\n  行", "明天开会。\n别迟到\n\n好吧\n  行"),
        ("明 天 开 会 。", "明天开会。"),
        ("明天 在 上海 开会 ， 别 迟到", "明天在上海开会，别迟到"),
        (
            "明天在上海开会 你别迟到了 记得带电脑 好不好",
            "明天在上海开会 你别迟到了 记得带电脑 好不好",
        ),
        ("联系人：李\u3000明  电话", "联系人：李明  电话"),
        ("用 Python 写\t程序", "用 Python 写\t程序"),
        ("开\u200b会", "开会"),
        ("\u2f00个\u2f08开\u2ecb\uf901好", "一个人开车更好"),
        ("他們看著電影", "他们看着电影"),
    ],
)
def test_what_a_model_sees(passage, text):
    assert read(passage).text == text


def test_every_character_that_is_read_points_at_its_place():
    rng = random.Random(0)
    for _ in range(300):
        passage = toy.awkward_text(rng) + rng.choice(["", "学 习 数 学", "\u2f00\n个"])
        reading = read(passage)
        assert len(reading.text) == len(reading.written) == len(reading.offsets)
        assert list(reading.offsets) == sorted(set(reading.offsets))
        for at, character in zip(reading.offsets, reading.written, strict=True):
            assert character in (passage[at], unicodedata.normalize("NFKC", passage[at]))
        left_out = [c for at, c in enumerate(passage) if at not in reading.offsets]
        assert all(c.isspace() or unicodedata.category(c) == "Cf" for c in left_out)


def test_a_sentence_that_could_be_either_takes_the_script_around_it():
    assert read("很高心").in_script(2, 3, "兴") == "兴"
    assert read("很高心", traditional=True).in_script(2, 3, "兴") == "興"
    assert read("電影開場。很高心").in_script(7, 8, "兴") == "興"
    assert read("这很高心", traditional=True).in_script(3, 4, "兴") == "兴"


def test_the_word_decides_a_replacements_traditional_form():
    assert read("她的頭法").in_script(3, 4, "发") == "髮"
    assert read("我們出法").in_script(3, 4, "发") == "發"


def test_the_forms_of_hong_kong_are_no_sign_of_simplified():
    reading = read("這個計劃很好。他看着窗户，提出了建意。")
    at = reading.text.index("意")
    assert reading.in_script(at, at + 1, "议") == "議"
    assert not read("这个计划很好。他看着窗户。", traditional=True).traditional


def test_a_word_decides_how_its_characters_are_simplified():
    assert read("他看著這本著作。").text == "他看着这本著作。"
