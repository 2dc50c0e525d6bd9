"""fairseq's options for decoding, under the spelling task."""

import logging
import math
import multiprocessing
from itertools import product

import pytest
import torch

from chinese_nlp_plugin import InputError
from chinese_nlp_plugin.decoding.slip_labels import SURPLUS
from chinese_nlp_plugin.tasks.dictionary import escape, unescape
from chinese_nlp_plugin.text.differences import Pair
from tests import toy
from tests.commands import TINY_LSE
from tests.tasks.training import CORRECTOR, Training


def corrector(folder, *flags, train=None):
    torch.manual_seed(0)
    training = Training(folder, *CORRECTOR, *TINY_LSE, *flags, train=train or toy.pairs(30))
    toy.shaken(training.model)
    return training


def decode(training, texts, **options):
    generation = training.cfg.generation.copy()
    generation.update(options)
    generator = training.task.build_generator([training.model], generation)
    sample = {"net_input": {"src_tokens": toy.padded(list(map(escape, texts)))}}
    return training.task.inference_step(generator, [training.model], sample)


def texts_in(hypotheses):
    return [unescape(each["tokens"]) for each in hypotheses]


def test_nbest_gives_that_many_distinct_hypotheses_and_the_first_stays(tmp_path):
    training = corrector(tmp_path)
    texts = ["李明在上海学席。", "OK 😀 学", "看電影", "刘洋早上在成都买冬西。" * 20]
    best, ranked = decode(training, texts, beam=3), decode(training, texts, beam=2, nbest=3)
    for text, (first,), hypotheses in zip(texts, best, ranked, strict=True):
        found = texts_in(hypotheses)
        assert len(set(found)) == len(found) == 3 and found[0] == unescape(first["tokens"])
        assert {len(each) for each in found} == {len(text)}
        scores = [float(each["score"]) for each in hypotheses]
        assert scores == sorted(scores, reverse=True)
    assert list(map(texts_in, decode(training, ["", "abc"], nbest=3))) == [[""], ["abc"]]


def test_a_beam_that_holds_every_output_ranks_them_as_brute_force_does(tmp_path):
    training = corrector(tmp_path, "--min-confidence=1", train=[Pair("上海在", "上海学")])
    network, text = training.model.network, "上海"

    def log_probability(output):
        source = torch.tensor(network.source.encode(text))[None]
        target = torch.tensor(network.target.encode(output))[None]
        with torch.no_grad():
            log_probs = network(source, target.roll(1)).log_softmax(-1)
        return float(log_probs.gather(2, target[..., None]).flatten()[:-1].sum())

    outputs = sorted(map("".join, product("上海在学", repeat=2)), key=log_probability, reverse=True)
    first, *others = decode(training, [text], beam=7, nbest=4)[0]
    assert unescape(first["tokens"]) == text  # No edit reaches the threshold.
    assert texts_in(others) == [output for output in outputs if output != text][:3]
    for each, output in zip(others, texts_in(others), strict=True):
        assert math.isclose(each["positional_scores"].sum(), log_probability(output), abs_tol=1e-4)


def test_slips_are_mended_on_request_and_the_alignment_follows(tmp_path):
    training = corrector(tmp_path, "--slips", "--mend-slips", "--min-confidence=0.999")
    network = training.model.network
    doubled = network.source.index("在")

    def second_of_two_is_surplus(head, inputs, logits):
        tokens = inputs[0].tokens
        logits[..., SURPLUS] += 50 * ((tokens == doubled) & (tokens.roll(1, 1) == doubled))

    network.slip_head.register_forward_hook(second_of_two_is_surplus)
    ((mended,),) = decode(training, ["李明在在上海。"])
    assert unescape(mended["tokens"]) == "李明在上海。"
    assert len(mended["positional_scores"]) == len("李明在上海。") + 1
    sources, targets = zip(*mended["alignment"], strict=True)
    assert targets == tuple(range(6)) and sources in [(0, 1, 2, 4, 5, 6), (0, 1, 3, 4, 5, 6)]

    training.task.cfg.mend_slips = False
    ((kept,),) = decode(training, ["李明在在上海。"])
    assert kept["alignment"] == [(at, at) for at in range(7)]


@pytest.mark.parametrize(
    ("flags", "options", "advice"),
    [
        (["--input-guided"], {"nbest": 2}, "--beam"),
        (["--mend-slips"], {}, "trained with --slips"),
        ([], {"sampling": True}, "--task translation"),
        ([], {"print_alignment": "soft"}, "--print-alignment hard"),
    ],
)
def test_an_option_that_cannot_apply_names_one_that_does(tmp_path, flags, options, advice):
    with pytest.raises(InputError, match=advice):
        decode(corrector(tmp_path, *flags), ["学"], **options)


@pytest.mark.parametrize("flags", [[], ["--slips"]])
def test_pairs_of_unequal_length_without_a_slip_head_get_a_warning(tmp_path, caplog, flags):
    with caplog.at_level(logging.WARNING):
        corrector(tmp_path, *flags, train=[Pair("在在上海", "在上海"), Pair("学席", "学习")])
    assert ("1 of 2 pairs differ in length" in caplog.text) == (not flags)


def test_no_worker_outlives_its_epoch(tmp_path):
    task, before = corrector(tmp_path).task, set(multiprocessing.active_children())
    for epoch in (1, 2, 3):
        batches = task.get_batch_iterator(task.dataset("train"), 99, epoch=epoch, num_workers=2)
        assert sum(batch["nsentences"] for batch in batches.next_epoch_itr()) == 30
        assert set(multiprocessing.active_children()) <= before
