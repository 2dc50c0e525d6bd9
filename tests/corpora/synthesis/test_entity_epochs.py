import random

from chinese_nlp_plugin.corpora.synthesis.entity_epochs import EntityEpochs
from chinese_nlp_plugin.corpora.synthesis.entity_names import NameStore
from tests import toy
from tests.corpora.taggings import marked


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
