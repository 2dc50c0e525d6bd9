import pytest

from chinese_nlp_plugin.corpora.synthesis.entity_completion import completed
from chinese_nlp_plugin.results import Entity, Tagging

TEXT = "李明在上海大学查出感冒"


def tagging(names):
    """From ``name/LABEL`` or ``name/LABEL/confidence`` for each entity."""
    entities = []
    for name, label, *confidence in (each.split("/") for each in names.split()):
        start = TEXT.index(name)
        entities.append(Entity(start, start + len(name), name, label, *map(float, confidence)))
    return Tagging(TEXT, tuple(entities))


@pytest.mark.parametrize(
    ("gold", "predicted", "expected"),
    [
        ("感冒/疾病", "上海大学/ORG/.9 上海/LOC/.8", "上海大学/ORG 上海/LOC 感冒/疾病"),
        ("感冒/疾病", "李明/PER/.9", "感冒/疾病"),
        ("", "上海大学/ORG/.4 上海/LOC/.3", "上海大学/?LOC|ORG|O"),
        ("上海大学/学校", "上海大学/ORG/.9 上海/LOC/.8", "上海大学/学校 上海/LOC"),
        ("上海/城市", "上海大学/ORG/.9", "上海/城市 大学/?LOC|ORG|O"),
        ("大学查/事件", "上海大学/ORG/.9", "上海/?LOC|ORG|O 大学查/事件"),
        ("在上海大学/?PER|O", "上海/LOC/.9", "在上海大学/?PER|O"),
    ],
)
def test_the_gold_wins_and_only_sure_unmarked_names_join_it(gold, predicted, expected):
    assert completed(tagging(gold), tagging(predicted), ["LOC", "ORG"]) == tagging(expected)
