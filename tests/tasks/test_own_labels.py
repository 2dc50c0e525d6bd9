"""A trained tagger goes on with a corpus whose labels differ from its own."""

from dataclasses import replace

import pytest
import torch

from chinese_nlp_plugin import InputError, Tagger
from chinese_nlp_plugin.metrics.entities import without_labels
from chinese_nlp_plugin.modules.on_arrays import TaggerOnArrays
from chinese_nlp_plugin.results import Entity
from tests import toy
from tests.tasks.training import TAGGER, Training

TAGGINGS = toy.taggings(48)
TEXTS = [tagging.text for tagging in TAGGINGS]


def with_time(tagging):
    start = tagging.text.index("在") - 2
    time = Entity(start, start + 2, tagging.text[start : start + 2], "时间")
    return replace(tagging, entities=(*tagging.entities[:-1], time, tagging.entities[-1]))


COMPLETE = list(map(with_time, TAGGINGS))
OWN = without_labels(COMPLETE, ["LOC"])


def fit(training):
    optimizer = torch.optim.Adam(training.trained, lr=0.03)
    for _ in range(40):
        training.backward(training.task.dataset("train").examples)
        optimizer.step()


def spans(taggings):
    return [[(e.start, e.end, e.label) for e in tagging.entities] for tagging in taggings]


def found(network, nested=False):
    return spans(Tagger(TaggerOnArrays(network.eval())).tag_many(TEXTS, nested))


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    folder = tmp_path_factory.mktemp("start")
    torch.manual_seed(0)
    sizes = "--no-bert", "--embed-dim=16", "--rnn-dim=8", "--nested", "--inner-dim=4"
    training = Training(folder, *TAGGER, *sizes, train=TAGGINGS)
    fit(training)
    return f"--init-from={toy.save(training.model.network, folder / 'model')}"


def test_added_labels_change_no_answer_before_training():
    network = toy.tagger(inner_dim=4)
    before = found(network, nested=True)
    network.add_labels(["时间", "DATE"])
    assert network.spec.target[5:] == ["B-DATE", "I-DATE", "B-时间", "I-时间"]
    assert any(before) and found(network, nested=True) == before


def test_it_learns_a_new_label_and_keeps_one_that_the_corpus_never_marks(start, tmp_path):
    training = Training(tmp_path, *TAGGER, start, train=OWN)
    fit(training)
    assert found(training.model.network) == spans(COMPLETE)

    log = training.validate(OWN)
    assert log["correct"] == log["predicted"] == log["gold"]
    assert log["loss"] < 0.05 * log["ntokens"]

    # fairseq-validate knows the unmarked labels from the checkpoint alone.
    state = training.task.state_dict()
    training.task = type(training.task)(training.cfg.task)
    training.task.load_state_dict(state)
    assert training.validate(OWN) == log


def test_fresh_labels_forgets_the_old_ones(start, tmp_path):
    training = Training(tmp_path, *TAGGER, start, "--fresh-labels", train=OWN)
    assert training.task.spec.target == ["O", "B-PER", "I-PER", "B-时间", "I-时间"]
    assert spans(training.task.dataset("train").examples) == spans(OWN)


@pytest.mark.parametrize(
    ("flags", "message"), [((), "labels that the model lacks"), (["--fresh-labels"], "leave out")]
)
def test_the_inner_level_alone_cannot_change_labels(start, tmp_path, flags, message):
    with pytest.raises(InputError, match=message):
        Training(tmp_path, *TAGGER, start, "--inner-only", *flags, train=OWN)
