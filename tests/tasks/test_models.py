"""The architectures, built by fairseq from flags."""

import json
import shutil

import numpy as np
import pytest
import torch
from fairseq import options, tasks
from fairseq.data import data_utils
from fairseq.dataclass.utils import convert_namespace_to_omegaconf
from fairseq.optim import build_optimizer
from transformers import BertForMaskedLM, BertModel

import chinese_nlp_plugin
from chinese_nlp_plugin.decoding.vocabulary import EOS
from chinese_nlp_plugin.modules import precision
from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from tests import toy
from tests.commands import TINY_LSE

chinese_nlp_plugin.register()

SPELLING = "--task=spelling_correction", "--criterion=spelling_cross_entropy"
ENTITIES = "--task=entity_tagging", "--arch=bert_bigru_mha_crf"
SMALL_DECODER = "--decoder-layers=1", "--decoder-embed-dim=16", "--aligned-decoder"


@pytest.fixture(scope="module")
def build(tmp_path_factory, cli):
    root = tmp_path_factory.mktemp("data")
    for job, examples in {"spelling": toy.pairs(40), "entities": toy.taggings(40)}.items():
        cli(
            "prepare",
            job,
            "--train",
            toy.write(root / "raw", toy.jsonl(examples)),
            "--out",
            root / job,
        )

    def build(*flags):
        data = root / ("entities" if ENTITIES[0] in flags else "spelling")
        args = options.parse_args_and_arch(options.get_training_parser(), [str(data), *flags])
        cfg = convert_namespace_to_omegaconf(args)
        task = tasks.setup_task(cfg.task)
        return task.build_model(cfg.model).eval(), task, cfg

    return build


def biased_layers(stack):
    return [n for n, layer in enumerate(stack.layers) if layer.attention.inner.gaussian_bias]


@pytest.mark.parametrize("arch", ["transformer_lse", "transformer_lse_plus"])
def test_the_defaults_are_the_papers(build, arch):
    network = build(*SPELLING, f"--arch={arch}")[0].network
    assert network.config.lse_plus == arch.endswith("plus")
    for stack in (network.encoder, network.decoder):
        assert biased_layers(stack) == [0, 1, 2, 3, 4, 5]
        assert stack.layers[0].feed_forward.inner.fc1.weight.shape == (2048, 512)
        assert stack.layers[0].attention.inner.heads == 8


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (["--lse-bias=none"], ([], [])),
        (["--lse-bias=encoder"], ([0, 1, 2], [])),
        (["--lse-bias=decoder"], ([], [0])),
        (["--lse-layers=0,2"], ([0, 2], [0])),
        (["--lse-layers=1"], ([1], [])),
    ],
)
def test_flags_place_the_bias(build, flags, expected):
    model = build(*SPELLING, "--arch=transformer_lse", *TINY_LSE, "--encoder-layers=3", *flags)[0]
    assert (biased_layers(model.network.encoder), biased_layers(model.network.decoder)) == expected


def bert_ids(bert, text):
    tokens = (bert / "vocab.txt").read_text().split()
    return torch.tensor([[tokens.index(token) for token in ("[CLS]", *text, "[SEP]")]])


@pytest.mark.parametrize("rank", [0, 4])
def test_a_warm_start_equals_bert(build, bert, rank):
    flags = "--arch=transformer_lse_plus", f"--warm-start={bert}", f"--adapter-rank={rank}"
    network, text = build(*SPELLING, *flags, *SMALL_DECODER)[0].network, "李明在上海1a学习。"
    source = torch.tensor(network.source.encode(text))[None]
    expected = BertForMaskedLM.from_pretrained(bert)(bert_ids(bert, text)).logits[:, 1:]
    expected = expected[..., BaseEncoder(str(bert)).rows(network.target)]
    actual = network(source, torch.full_like(source, EOS))
    torch.testing.assert_close(actual, expected, atol=1e-4, rtol=1e-4)


def test_the_tagger_builds_only_the_layers_asked_for(build, bert):
    network = build(*ENTITIES, f"--bert={bert}", "--bert-layers=2")[0].network
    assert len(network.embed.bert.encoder.layer) == 2
    whole = BertModel.from_pretrained(bert)(bert_ids(bert, "李明在"), output_hidden_states=True)
    actual = network.embed(torch.tensor(network.source.encode("李明在"))[None])
    torch.testing.assert_close(actual, whole.hidden_states[2][:, 1:], atol=1e-5, rtol=1e-4)


def test_flags_give_the_taggers_baselines(build):
    network = build(*ENTITIES, "--no-bert", "--rnn=lstm", "--no-attention")[0].network
    assert isinstance(network.embed, torch.nn.Embedding)
    assert isinstance(network.rnn.forwards, torch.nn.LSTM)
    assert network.attention is None


def test_each_group_keeps_its_own_rate(build, bert):
    model, _, cfg = build(*ENTITIES, f"--bert={bert}", "--optimizer=grouped_adam", "--lr=1")
    optimizer = build_optimizer(cfg.optimizer, model.parameters())
    optimizer.load_state_dict(optimizer.state_dict())
    optimizer.set_lr(1e-3)
    watched = model.network.embed.bert.embeddings.LayerNorm.bias, model.network.emit.bias
    before = [parameter.detach().clone() for parameter in watched]
    sum(parameter.sum() for parameter in watched).backward()
    optimizer.step()
    moved = [float((old - new).mean()) for old, new in zip(before, watched, strict=True)]
    assert moved == pytest.approx([2e-5, 1e-3], rel=1e-2)
    assert optimizer.get_lr() == 1e-3


def test_a_frozen_base_is_left_out_and_a_different_one_is_refused(build, bert, tmp_path):
    def adapted(base):
        return build(*ENTITIES, f"--bert={base}", "--adapter-rank=2")[0]

    state = adapted(bert).state_dict()
    assert all(name.endswith((".up", ".down")) for name in state if ".bert." in name)
    adapted(bert).load_state_dict(state)
    with pytest.raises(chinese_nlp_plugin.InputError, match="not the frozen base"):
        adapted(toy.save_bert(tmp_path, seed=1)).load_state_dict(state)


def test_error_excess_lowers_the_odds_of_copying_in_training_only(build):
    flags = "--dropout=0", "--label-smoothing=0", "--error-excess=3"
    model, task, cfg = build(*SPELLING, "--arch=transformer_lse", *TINY_LSE, *flags)
    criterion, batch = task.build_criterion(cfg.criterion), task.encode(toy.pairs(4), model.network)
    odds = model(**batch["net_input"])[0].exp()
    for training, factor in ((False, 1), (True, 1 / 3)):
        scaled = torch.where(
            torch.arange(odds.size(2)) == batch["copy"][..., None], odds * factor, odds
        )
        chances = (scaled / scaled.sum(2, keepdim=True)).gather(2, batch["target"][..., None])
        expected = -chances[batch["target"] != 1].log().sum()
        torch.testing.assert_close(criterion(model.train(training), batch)[0], expected)


@pytest.mark.parametrize("job", ["spelling", "entities"])
def test_steps_in_bf16_stay_close_to_fp32(build, bert, monkeypatch, job):
    flags = {
        "spelling": [
            *SPELLING,
            "--arch=transformer_lse_plus",
            f"--warm-start={bert}",
            *SMALL_DECODER,
            "--confusion-prior",
        ],
        "entities": [*ENTITIES, "--criterion=crf_likelihood", f"--bert={bert}"],
    }
    model, task, cfg = build(*flags[job], "--adapter-rank=2", "--optimizer=grouped_adam")
    task.load_dataset("valid")
    sample = task.dataset("valid").collater([task.dataset("valid")[0], task.dataset("valid")[1]])
    criterion = task.build_criterion(cfg.criterion)
    exact = task.valid_step(sample, model, criterion)[0]

    monkeypatch.setattr(precision, "has_fast_bf16", lambda device: True)
    task.cfg.autocast = True
    approximate = task.valid_step(sample, model, criterion)[0]
    assert approximate != exact
    torch.testing.assert_close(approximate, exact, rtol=0.05, atol=0.05)
    trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
    task.train_step(sample, model, criterion, build_optimizer(cfg.optimizer, trained), 0)
    assert all(parameter.grad.isfinite().all() for parameter in trained)
    model.prepare_for_inference_(cfg)
    generator = task.build_generator([model], cfg.generation)
    outputs = task.inference_step(generator, [model], sample)
    assert [len(best["tokens"]) for (best,) in outputs] == sample["net_input"][
        "src_lengths"
    ].tolist()


def test_a_training_step_takes_denormals_for_zero_and_then_puts_the_setting_back(build):
    def denormal():
        return float(torch.tensor(1e-30) * 1e-10)

    flags = "--arch=transformer_lse", "--local-start", "--optimizer=adam"
    model, task, cfg = build(*SPELLING, *TINY_LSE, *flags)
    task.load_dataset("valid")
    sample = task.dataset("valid").collater([task.dataset("valid")[0]])
    in_backward = []
    next(model.parameters()).register_hook(lambda _: in_backward.append(denormal()))
    optimizer = build_optimizer(cfg.optimizer, model.parameters())
    task.train_step(sample, model, task.build_criterion(cfg.criterion), optimizer, 0)
    assert in_backward == [0]
    assert denormal() > 0


def test_each_epoch_of_the_iterator_has_fresh_errors(build):
    _, task, _ = build(*SPELLING, "--arch=transformer_lse", *TINY_LSE, "--real-error-rate=0.2")
    task.load_dataset("train")

    def texts(epoch):
        batches = task.get_batch_iterator(task.dataset("train"), max_tokens=200, epoch=epoch)
        return sorted(pair.text for batch in batches.next_epoch_itr() for pair in batch["examples"])

    assert len(texts(1)) == 38
    assert texts(1) == texts(1) != texts(2)


@pytest.mark.parametrize("count", [0, 6, 16, 20])
def test_fairseqs_last_batch_is_kept(count):
    batches = data_utils.batch_by_size(
        np.arange(count), lambda index: 5, max_sentences=16, required_batch_size_multiple=8
    )
    assert [index for batch in batches for index in batch] == list(range(count))


@pytest.mark.parametrize("flag", ["--max-window=-1", "--unbiased-ends"])
def test_a_flag_of_the_bias_that_cannot_apply_is_refused(build, flag):
    with pytest.raises(chinese_nlp_plugin.InputError, match=flag.partition("=")[0]):
        build(*SPELLING, "--arch=transformer_lse", *TINY_LSE, flag)


def test_a_base_too_short_for_long_sentences_is_refused(build, bert, tmp_path):
    config = shutil.copytree(bert, tmp_path / "short") / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"max_position_embeddings": 64}))
    with pytest.raises(chinese_nlp_plugin.InputError, match="at least 512 positions"):
        build(*ENTITIES, f"--bert={config.parent}")
