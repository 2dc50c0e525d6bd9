import pytest

from chinese_nlp_plugin.decoding import relations
from chinese_nlp_plugin.decoding.vocabulary import SPECIALS
from chinese_nlp_plugin.text import scripts
from chinese_nlp_plugin.text.characters import fold


def test_folding_gives_one_character_for_one():
    assert all(len(fold(chr(code))) == 1 for code in range(0x10000))
    assert "".join(map(fold, "ＡB１“學”著乾，")) == "ab1「学」著乾，"


def test_scripts_are_told_apart_and_converted_by_words():
    assert scripts.traditional_votes("這本書") > 0 > scripts.traditional_votes("这本书")
    assert scripts.traditional_votes("天上人口 abc") == 0
    assert scripts.to_simplified("他看著這本名著") == "他看着这本名著"
    assert scripts.to_traditional("头发和发现") == "頭髮和發現"


@pytest.mark.parametrize(
    ("source", "candidate", "relation"),
    [
        ("在", "在", relations.ITSELF),
        ("在", "再", 3 * relations.SAME_TONE),
        ("妈", "麻", 3 * relations.SAME),
        ("的", "地", 3 * relations.SAME_BY_RARE_READING),
        ("心", "星", 3 * relations.FUZZY),
        ("班", "盘", 3 * relations.NEAR),
        ("未", "末", relations.VERY_ALIKE),
        ("在", "风", relations.UNRELATED),
        ("学", "學", relations.RARE),
    ],
)
def test_relations(source, candidate, relation):
    symbols = [*SPECIALS, *dict.fromkeys(source + candidate)]
    assert relations.Traits.of(symbols).table()[4, symbols.index(candidate)] == relation
