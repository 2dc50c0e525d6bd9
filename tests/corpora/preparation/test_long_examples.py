from chinese_nlp_plugin.corpora.preparation.long_examples import split_tagging
from tests.corpora.taggings import marked


def test_a_partial_span_may_be_cut_but_an_entity_may_not():
    pieces = split_tagging(marked("今天我在上海大学", "今天我在/?", "上海大学/ORG", "上海/LOC"), 3)
    assert pieces == [
        marked("今天我", "今天我/?"),
        marked("在", "在/?"),
        marked("上海大学", "上海大学/ORG", "上海/LOC"),
    ]
