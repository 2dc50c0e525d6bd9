from chinese_nlp_plugin.corpora.formats.tagged_corpora import read_taggings
from chinese_nlp_plugin.corpora.preparation.public_entities import convert_corpora
from chinese_nlp_plugin.corpora.records import Report
from chinese_nlp_plugin.decoding.partial_labels import certain
from tests.corpora.public_entities import TEST, write_data


def read(out, pattern):
    return [
        record.example for file in out.glob(pattern) for record in read_taggings(file, Report())
    ]


def test_the_corpora_share_their_labels_and_no_held_out_sentence_is_trained_on(tmp_path):
    out = tmp_path / "out"
    sentences = convert_corpora(write_data(tmp_path) / "entities", out)
    train, valid = read(out, "train/*"), read(out, "valid/*")
    held_out = set((out / "held_out.txt").read_text(encoding="utf-8").splitlines())

    assert len(sentences) == len(train) > 0
    assert valid and {tagging.text for tagging in [*TEST, *valid]} <= held_out
    assert held_out.isdisjoint(tagging.text for tagging in train)
    assert {e.label for tagging in train for e in certain(tagging.entities)} == {
        "PER",
        "LOC",
        "ORG",
    }
