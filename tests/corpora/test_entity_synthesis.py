import random

import pytest

from chinese_nlp_plugin.corpora.preparation.pieces import split_tagging
from chinese_nlp_plugin.corpora.synthesis.entity_conventions import CONVENTIONS
from chinese_nlp_plugin.corpora.synthesis.entity_epochs import EntityEpochs
from chinese_nlp_plugin.corpora.synthesis.entity_names import NameStore
from chinese_nlp_plugin.results import Entity, Tagging
from tests import toy


def marked(text, *names):
    """The text, with each ``name/label`` at its first place."""
    entities = []
    for name, label in (each.split("/") for each in names):
        entities.append(Entity(text.index(name), text.index(name) + len(name), name, label))
    return Tagging(text, tuple(entities))


@pytest.mark.parametrize(
    ("corpus", "theirs", "ours"),
    [
        ("msra", ["李明/PER"], ["李明/PER", "李明/?"]),
        ("cnerta", ["李明/PER"], ["李明/PER"]),
        ("uner", ["浙江杭州/LOC"], ["浙江杭州/?LOC"]),
        ("weibo", ["杭州/GPE.NAM", "公司/ORG.NOM"], ["杭州/LOC", "杭州/?"]),
        (
            "resume",
            ["李明/NAME", "本公司/ORG"],
            ["李明/PER", "李明/?", "在浙江杭州的/?LOC|O", "本公司/?LOC|ORG|O"],
        ),
    ],
)
def test_conventions(corpus, theirs, ours):
    text = "李明在浙江杭州的本公司"
    assert CONVENTIONS[corpus].apply(marked(text, *theirs)) == marked(text, *ours)


def test_a_partial_span_may_be_cut_but_an_entity_may_not():
    pieces = split_tagging(marked("今天我在上海大学", "今天我在/?", "上海大学/ORG", "上海/LOC"), 3)
    assert pieces == [
        marked("今天我", "今天我/?"),
        marked("在", "在/?"),
        marked("上海大学", "上海大学/ORG", "上海/LOC"),
    ]


def test_a_swapped_name_brings_its_inner_names():
    store = NameStore([marked("上海大学", "上海大学/ORG", "上海/LOC")], [])
    swapped = store.swapped(marked("李在星河开会", "李/PER", "星河/ORG"), random.Random(0))
    assert swapped == marked("李在上海大学开会", "李/PER", "上海大学/ORG", "上海/LOC")


def test_each_epoch_is_new_repeatable_and_rightly_labelled():
    listed = [marked("孙丽", "孙丽/PER"), marked("西安", "西安/LOC"), marked("桌子")]
    epochs = EntityEpochs(toy.taggings(50), listed, swap_rate=0.5, layout_rate=4, seed=1)
    examples = epochs(1)
    assert len(examples) == 250
    assert examples == epochs(1) != epochs(2)
    labels = dict.fromkeys([*toy.PEOPLE, "孙丽"], "PER") | dict.fromkeys(
        [*toy.PLACES, "西安"], "LOC"
    )
    for example in examples:
        assert len(example.entities) == sum(map(example.text.count, labels))
        for entity in example.entities:
            assert labels[example.text[entity.start : entity.end]] == entity.label
    everything = "".join(example.text for example in examples)
    assert all(part in everything for part in ("孙丽", "西安", "桌子", "\t", "："))
