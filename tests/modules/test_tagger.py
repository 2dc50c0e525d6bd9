import pytest
import torch

from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from chinese_nlp_plugin.modules.tagger import BiRNN
from tests import toy


@pytest.mark.parametrize("options", [{}, {"rnn": "lstm"}, {"attention_heads": 0}, {"bert": True}])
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
