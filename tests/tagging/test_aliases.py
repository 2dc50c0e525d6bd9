import pytest

from chinese_nlp_plugin import Tagger
from chinese_nlp_plugin.tagging.aliases import Aliases
from chinese_nlp_plugin.tagging.dictionary import Dictionary
from tests.tagging.fakes import KnowsNames, found

FIRM = "杭州星河科技公司"


def aliases_in(tagging):
    return [(each.text, each.label, each.value) for each in tagging.entities if each.value]


@pytest.mark.parametrize(
    "definition",
    [
        "（以下简称“云雀”）",
        "(下称云雀)",
        "（简称：云雀）",
        "，以下简称云雀，",
        "（原名不详，以下簡稱「云雀」）",
    ],
)
def test_an_alias_is_found_from_its_definition_on(definition):
    tagging = Tagger(KnowsNames()).tag(f"云雀飞过。{FIRM}{definition}违约。云雀赔了钱。")
    assert aliases_in(tagging) == [("云雀", "ORG", FIRM)] * 2


def test_an_alias_needs_a_name_before_it_and_holds_only_in_its_text():
    texts = [f"{FIRM}（以下简称云雀）", "云雀赔了钱", "这个项目（以下简称云雀）。云雀"]
    assert [len(aliases_in(each)) for each in Tagger(KnowsNames()).tag_many(texts)] == [1, 0, 0]


def test_an_alias_displaces_a_name_but_not_a_longer_or_a_listed_one():
    text = f"{FIRM}（以下简称“上海”或“李明”）。上海。上海大学。李明。"
    assert found(text)[-3:] == ["上海/ORG", "上海大学/ORG", "李明/ORG"]
    assert found(text, {"李明": "VIP"})[-1] == "李明/VIP"


def test_a_short_alias_does_not_cut_a_word():
    assert found(f"{FIRM}（以下简称公司）的子公司归公司管") == [f"{FIRM}/ORG", *["公司/ORG"] * 2]


def test_a_document_keeps_its_aliases_until_it_defines_them_again():
    tagger = Tagger(KnowsNames(), Dictionary({"云雀": "产品"}), labels="ORG,LAW")
    passages = ["甲方未到", f"{FIRM}（下称甲方）", "甲方未到", "上海大学（下称甲方）", "甲方未到"]
    passages += ["《中华人民共和国民法典》（以下简称《法典》）", "见《法典》"]
    taggings = list(tagger.tag_passages(passages, tagger.survey(passages, Aliases())))
    assert [[value for *_, value in aliases_in(taggings[at])] for at in (0, 2, 4, 6)] == [
        [],
        [FIRM],
        ["上海大学"],
        ["民法典"],
    ]
