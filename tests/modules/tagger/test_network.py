import pytest
import torch

from chinese_nlp_plugin.decoding.vocabulary import EOS
from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from chinese_nlp_plugin.modules.tagger.network import BiRNN, HashedBigrams
from chinese_nlp_plugin.results import Entity, Tagging
from chinese_nlp_plugin.tasks.entity_batch import as_model_sees, entity_batch
from tests import toy


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"rnn": "lstm"},
        {"attention_heads": 0},
        {"bert": True},
        {"bigram_buckets": 50, "inner_dim": 4},
    ],
)
def test_padding_and_batch_mates_change_nothing(options, bert):
    base = BaseEncoder(str(bert))
    network = toy.tagger(
        **{"bert": base.config, "adapter_rank": 2} if "bert" in options else options
    )
    if "bert" in options:
        network.load_base(base)
    rows = toy.sentences([1, 9, 4], len(network.source))
    for together, row in zip(network(toy.padded(rows)), rows, strict=True):
        alone = network(row[None])[0]
        torch.testing.assert_close(together[: len(alone)], alone, atol=1e-4, rtol=0)


def test_each_character_gets_the_bigram_on_either_side():
    bigrams = HashedBigrams(1009, 3)
    features = bigrams(torch.tensor([[7, 8, 9, 7, 8, EOS]]))[0]
    left, right = features.chunk(2, dim=-1)
    assert torch.equal(left[1:], right[:-1])
    assert torch.equal(right[0], right[3])
    assert len(left.unique(dim=0)) == 4


def test_the_inner_level_is_taught_only_the_insides_that_are_marked():
    def entity(start, end, label):
        return Entity(start, end, text[start:end], label)

    text = "李明\t在 上 海 和 广 州"
    entities = entity(0, 2, "PER"), entity(0, 2, "?"), entity(5, 14, "LOC"), entity(11, 14, "PER")
    seen = as_model_sees(Tagging(text, entities))
    assert seen.text == "李明；在上海和广州"
    target = entity_batch([Tagging("开会", ()), seen], toy.tagger(inner_dim=4))["target"]
    assert target["outer"][1].byte().argmax(-1).tolist() == [3, 4, 0, 0, 1, 2, 2, 2, 2]
    assert target["inner_places"].tolist() == [[13, 14, 15, 16, 17]]
    assert target["inner"].byte().argmax(-1).tolist() == [[0, 0, 0, 3, 4]]


def test_the_two_rnns_equal_torchs_bidirectional_gru():
    ours, theirs = BiRNN("gru", 5, 3), torch.nn.GRU(5, 3, batch_first=True, bidirectional=True)
    backwards = {f"{name}_reverse": value for name, value in ours.backwards.state_dict().items()}
    theirs.load_state_dict(ours.forwards.state_dict() | backwards)
    x = torch.randn(1, 8, 5)
    torch.testing.assert_close(ours(x, torch.arange(8)[None] < 6)[:, :6], theirs(x[:, :6])[0])


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_cuda_agrees_with_the_cpu():
    network = toy.tagger()
    tokens = toy.padded(toy.sentences([3, 9], len(network.source)))
    expected = network(tokens)
    torch.testing.assert_close(network.cuda()(tokens.cuda()).cpu(), expected, atol=1e-3, rtol=1e-3)
