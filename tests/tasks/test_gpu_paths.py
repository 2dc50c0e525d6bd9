"""What training meets on GPUs, forced on a CPU: bf16, fp16, torch's DDP and cuDNN."""

from copy import copy, deepcopy
from dataclasses import replace

import pytest
import torch
from fairseq.distributed import ModuleProxyWrapper
from torch import distributed
from torch.nn.parallel import DistributedDataParallel

from chinese_nlp_plugin.decoding.batching import fill_batches
from chinese_nlp_plugin.modules import precision
from chinese_nlp_plugin.modules.on_arrays import batch_limits
from chinese_nlp_plugin.results import Entity, Tagging
from chinese_nlp_plugin.text.differences import Pair
from tests import toy
from tests.commands import TINY_LSE
from tests.tasks.training import CORRECTOR, TAGGER, Training

TAGGINGS, PAIRS = toy.taggings(8), toy.pairs(8)


@pytest.fixture(scope="module", params=["tagger", "inner level", "corrector", "from scratch"])
def built(request, bert, tmp_path_factory):
    """A run with every part that a network can have: on a frozen base, or from scratch."""
    tmp_path = tmp_path_factory.mktemp("run")
    if request.param == "from scratch":
        return Training(tmp_path, *CORRECTOR, *TINY_LSE, "--local-start", train=PAIRS)
    if request.param == "corrector":
        flags = f"--warm-start={bert}", "--adapter-rank=2", "--freeze-layers=1", "--slips"
        decoder = "--decoder-layers=1", "--decoder-embed-dim=16", "--aligned-decoder"
        return Training(tmp_path, *CORRECTOR, *flags, *decoder, "--confusion-prior", train=PAIRS)
    flags = f"--bert={bert}", "--adapter-rank=2", "--rnn-dim=8", "--bigram-buckets=9", "--nested"
    training = Training(tmp_path, *TAGGER, *flags, train=TAGGINGS)
    if request.param == "tagger":
        return training
    start = toy.save(training.model.network, tmp_path / "start")
    return Training(tmp_path, *TAGGER, f"--init-from={start}", "--inner-only", train=TAGGINGS)


@pytest.fixture
def training(built):
    training = copy(built)
    training.model = deepcopy(built.model)
    return training


def examples_of(training):
    return TAGGINGS if training.task.job == "entities" else PAIRS


def assert_close_in_both_steps(training, exact):
    examples = examples_of(training)
    torch.testing.assert_close(training.validate(examples)["loss"], exact, rtol=0.05, atol=0)
    assert training.backward(examples).isfinite()
    assert all(parameter.grad.isfinite().all() for parameter in training.trained)


def test_bf16_trains_and_rounds_no_weight_that_is_stored(training, monkeypatch):
    exact = training.validate(examples_of(training))["loss"]
    stored = {name: value.clone() for name, value in training.model.state_dict().items()}
    monkeypatch.setattr(precision, "has_fast_int8", lambda device: False)
    monkeypatch.setattr(precision, "has_fast_bf16", lambda device: True)
    monkeypatch.setitem(training.task.cfg, "autocast", True)
    assert_close_in_both_steps(training, exact)
    dtypes = {parameter.dtype for parameter in training.model.parameters()}
    assert (torch.bfloat16 in dtypes) == (training.task.spec.base is not None)
    torch.testing.assert_close(training.model.state_dict(), stored, rtol=0, atol=0)


def test_fp16_stays_close_to_fp32(training):
    exact = training.validate(examples_of(training))["loss"]
    training.model.half()
    assert_close_in_both_steps(training, exact)


def test_emissions_whose_sum_overflows_fp16_have_a_finite_loss(tmp_path):
    training = Training(tmp_path, *TAGGER, "--no-bert", "--rnn-dim=8", train=TAGGINGS)
    training.model.network.emit.bias.data += 200
    training.model.half()
    assert training.backward(TAGGINGS).isfinite()


@pytest.fixture
def process_group():
    distributed.init_process_group("gloo", store=distributed.HashStore(), rank=0, world_size=1)
    yield
    distributed.destroy_process_group()


def test_ddp_gets_every_gradient_from_a_batch_that_teaches_little(training, process_group):
    wrapped = DistributedDataParallel(training.model, broadcast_buffers=False)  # As in fairseq.
    training.model = ModuleProxyWrapper(wrapped)
    surname = Tagging("李", (Entity(0, 1, "李", "PER"),))
    meagre = {
        "entities": [Tagging("开会", ()), Tagging("", ()), surname, replace(surname, text="李在")],
        "spelling": [Pair("abc", "abc"), Pair("", ""), Pair("在", "在")],
    }
    for example in meagre[training.task.job]:
        training.backward([example])
        assert all(parameter.grad is not None for parameter in training.trained)


def test_no_attention_may_choose_cudnn_and_the_setting_is_put_back(training, monkeypatch):
    attend, allowed = torch.nn.functional.scaled_dot_product_attention, []

    def watched(*args, **kwargs):
        allowed.append(torch.backends.cuda.cudnn_sdp_enabled())
        return attend(*args, **kwargs)

    monkeypatch.setattr(torch.nn.functional, "scaled_dot_product_attention", watched)
    training.backward(examples_of(training))
    assert len(allowed) >= 3 and not any(allowed)
    assert torch.backends.cuda.cudnn_sdp_enabled()


def test_a_gpu_gets_fewer_and_larger_batches():
    def batches(device):
        limits = batch_limits(torch.device(device))
        return len(list(fill_batches(range(500), lambda index: 10 + index // 10, limits)))

    assert batches("cuda") * 5 < batches("cpu")
