import pytest
from pypinyin import lazy_pinyin

from chinese_nlp_plugin.corpora.synthesis.lexicon import spell


@pytest.mark.parametrize("word", ["银行", "行走", "中央乐团", "绿女", "重长了"])
def test_words_are_spelt_as_pypinyin_spells_them(word):
    assert spell(word) == tuple(lazy_pinyin([word]))
