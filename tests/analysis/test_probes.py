import itertools
import json
import random
from collections import Counter

import numpy as np
import pytest
import torch
from transformers import BertModel

from chinese_nlp_plugin.analysis.classifier import accuracies
from chinese_nlp_plugin.analysis.layers import Layers
from chinese_nlp_plugin.analysis.phrases import cluster_agreement, phrases_of
from chinese_nlp_plugin.analysis.probing_tasks import PROBES
from chinese_nlp_plugin.corpora.formats.treebank import read_trees
from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from tests import toy

TASKS = {probe.name: probe.task for probe in PROBES}
BOUGHT = [
    *("他们 PRON 4 nsubj Number=Plur", "在 ADP 3 case", "上海 PROPN 4 obl", "买 VERB 0 root"),
    *("了 AUX 4 aux Aspect=Perf", "一 NUM 8 nummod", "本 NOUN 6 clf", "书 NOUN 4 obj"),
    "。 PUNCT 4 punct",
]
WILL_SEE = [
    *("李明 PROPN 3 nsubj", "将 ADV 3 advmod", "看 VERB 0 root"),
    *("电影 NOUN 3 obj", "和 CCONJ 6 cc", "比赛 NOUN 4 conj"),
]


@pytest.fixture
def parse(tmp_path):
    return lambda *rows: read_trees(toy.write(tmp_path / "t", "".join(map(toy.conllu, rows))))


def toy_sentences():
    for time, person, place in itertools.product(toy.TIMES[:3], toy.PEOPLE, toy.PLACES):
        yield [
            *(f"{time} NOUN 6 obl", "， PUNCT 1 punct", f"{person} PROPN 6 nsubj", "在 ADP 5 case"),
            *(f"{place} PROPN 6 obl", "看 VERB 0 root", "这个 DET 8 det", "电影 NOUN 6 obj"),
        ]


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("tense", ["complete", "incomplete"]),
        ("subject number", ["plural", "singular"]),
        ("object number", ["singular", "plural"]),
        ("top constituents", ["nsubj root obj"] * 2),
        ("sentence length", ["2", "0"]),
    ],
)
def test_labels_follow_from_the_tree(parse, name, labels):
    assert [label for _, label in TASKS[name](parse(BOUGHT, WILL_SEE), None)] == labels


def test_depth_is_judged_among_sentences_of_one_length(parse):
    flat = ["甲 X 0 root", "乙 X 1 dep", "丙 X 1 dep"]
    chain = ["丁 X 0 root", "戊 X 1 dep", "己 X 2 dep"]
    found = dict(TASKS["tree depth"](parse(flat, chain, BOUGHT), None))
    assert found == {"甲乙丙": "shallow", "丁戊己": "deep"}


def test_a_sentence_with_two_of_the_words_has_no_word_content(parse):
    trees = parse(WILL_SEE, WILL_SEE[:4])
    assert list(TASKS["word content"](trees, None)) == [("李明将看电影", "电影")]


@pytest.mark.parametrize(
    ("name", "versions"),
    [
        ("word order", {"明天，买他书。", "明天，他书买。"}),
        ("word replacement", {"明天，他看书。"}),
        ("clause inversion", {"他买书，明天。"}),
    ],
)
def test_about_half_are_altered_and_only_as_the_task_says(parse, name, versions):
    words = "明天 NOUN 4 obl", "， PUNCT 1 punct", "他 PRON 4 nsubj", "买 VERB 0 root"
    trees = parse([*words, "书 NOUN 4 obj", "。 PUNCT 4 punct"], ["看 VERB 0 root"]) * 400
    found = Counter(e for e in TASKS[name](trees, random.Random(0)) if len(e[0]) > 1)
    assert 0.4 < found[trees[0].text, "intact"] / found.total() < 0.6
    assert set(found) == {(trees[0].text, "intact"), *((text, "altered") for text in versions)}


def test_phrases_are_whole_subtrees(parse):
    found = {(p.text[p.start : p.end], p.kind) for t in parse(BOUGHT) for p in phrases_of(t)}
    assert found == {("在上海", "PP"), ("一本", "QP"), ("一本书", "NP")}


def test_only_a_layer_that_holds_the_label_beats_the_control():
    rng = np.random.default_rng(0)
    labels, vectors = rng.choice(["a", "b"], 600, p=[0.7, 0.3]), rng.normal(size=(600, 2, 3))
    vectors[labels == "a", 1] += 6
    found = accuracies(vectors, labels.tolist(), seed=1)
    assert found.real[1] == 100
    assert all(abs(value - 50) < 1.5 * found.margin for value in (found.real[0], *found.shuffled))
    assert not found.thin
    assert accuracies(vectors[:60], labels[:60].tolist(), seed=1).thin
    agreement = [cluster_agreement(vectors[:, layer], labels, seed=1) for layer in (0, 1)]
    assert agreement == pytest.approx([0, 1], abs=0.02)


@torch.no_grad()
def test_states_are_those_of_transformers_whatever_the_batch(bert):
    tokens, reference = (bert / "vocab.txt").read_text().split(), BertModel.from_pretrained(bert)
    found = dict(Layers.of_base(str(bert), torch.device("cpu")).states(["李明在上海", "学习"]))
    assert len(found) == 2
    for text, states in found.items():
        ids = torch.tensor([[tokens.index(token) for token in ["[CLS]", *text, "[SEP]"]]])
        expected = torch.cat(reference(ids, output_hidden_states=True).hidden_states)[:, 1:-1]
        np.testing.assert_allclose(states, expected, atol=1e-4)


def test_the_command_probes_a_taggers_bert(cli, bert, wild_tagger, tmp_path):
    treebank = toy.write(tmp_path / "t", "".join(map(toy.conllu, toy_sentences())))
    base, out = BaseEncoder(str(bert)), tmp_path / "out"
    tagger = toy.tagger(bert=base.config | {"num_hidden_layers": 2}, adapter_rank=2)
    tagger.load_base(base)
    printed = cli("probe", treebank, "--model", toy.save(tagger, tmp_path / "m"), "--out", out).out
    assert printed == (out / "probes.md").read_text()
    assert "| tense (too thin) | 0 in 0 |" in printed
    figures = json.loads((out / "probes.json").read_text())
    assert len(figures["nmi"]) == len(figures["tasks"]["word order"]["shuffled"]) == 3
    assert figures["tasks"]["clause inversion"]["real"][2] > 80
    assert all((out / f"{n}.png").read_bytes()[1:4] == b"PNG" for n in ("probes", "phrases"))

    assert "no BERT" in cli("probe", treebank, "--model", wild_tagger, "--out", out, status=2).err
    assert "will not replace" in cli("probe", treebank, "--out", tmp_path, status=2).err
    long = toy.write(tmp_path / "long", toy.conllu([f"{'在' * 600} X 0 root"]))
    assert "long:1: " in cli("probe", long, "--bert", bert, "--out", out, status=2).err
