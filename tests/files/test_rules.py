import random

import pytest

from chinese_nlp_plugin import InputError
from chinese_nlp_plugin.files.word_lists import read_rules, read_words
from chinese_nlp_plugin.text.matching import Matcher
from tests import toy


def test_the_matcher_agrees_with_a_plain_search():
    rng = random.Random(0)
    for _ in range(100):
        words = {"".join(rng.choices("甲乙丙", k=rng.randint(1, 4))) for _ in range(6)}
        text = "".join(rng.choices("甲乙丙", k=20))
        expected = [(i, i + len(w)) for w in words for i in range(20) if text.startswith(w, i)]
        assert sorted(Matcher(words).find(text)) == sorted(expected)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_lists_may_be_untidy(tmp_path, encoding):
    rules = "wrong\tright\r\n\r\n 因该 \t应该\r\n以经\u3000已经\r\n纽 约\tNew York"
    expected = {"因该": "应该", "以经": "已经", "纽 约": "New York"}
    assert read_rules(toy.write(tmp_path / "rules", rules, encoding)) == expected
    words = toy.write(tmp_path / "words", " 学习强国 \n\n微信支付\r", encoding)
    assert read_words(words) == ["学习强国", "微信支付"]


@pytest.mark.parametrize("rules", ["甲 乙\n丙\n", "甲 乙\n甲 丙\n", "\n甲 乙 丙\n"])
def test_a_bad_rule_is_named(tmp_path, rules):
    with pytest.raises(InputError, match="rules:2: "):
        read_rules(toy.write(tmp_path / "rules", rules))
