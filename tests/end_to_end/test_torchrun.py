"""Two CPU processes on loopback."""

import socket

import pytest

from tests import toy
from tests.commands import TINY_LSE, USER_DIR, run, validations

JOBS = {
    "spelling": (
        toy.pairs,
        ["--task=spelling_correction", "--criterion=spelling_cross_entropy"],
        ["--arch=transformer_lse_plus", "--confusion-prior", *TINY_LSE],
    ),
    "entities": (
        toy.taggings,
        ["--task=entity_tagging", "--criterion=crf_likelihood"],
        ["--arch=bert_bigru_mha_crf", "--no-bert", "--rnn-dim=8"],
    ),
}


def torchrun(*arguments):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    launch = "--nproc-per-node=2", "--master-addr=127.0.0.1", f"--master-port={port}", "--no-python"
    return run("torchrun", *launch, "fairseq-train", *arguments, *USER_DIR, GLOO_SOCKET_IFNAME="lo")


# Resuming is the same code for both jobs, and each launch takes many seconds.
@pytest.mark.parametrize(("job", "epochs"), [("spelling", [1, 2]), ("entities", [1])])
def test_it_trains_resumes_and_counts_each_sentence_once(job, epochs, cli, tmp_path):
    examples, task, model = JOBS[job]
    train = toy.write(tmp_path / "raw", toy.jsonl(examples(61)))
    sizes = "--valid-size=21", "--test-size=0"
    cli("prepare", job, "--train", train, *sizes, "--out", tmp_path / "data")
    flags = [
        *(tmp_path / "data", *task, *model, "--optimizer=grouped_adam", "--lr=1e-3"),
        *("--batch-size=8", "--num-workers=0", "--log-format=simple", "--save-dir", tmp_path),
    ]
    log = "".join(torchrun(*flags, f"--max-epoch={epoch}") for epoch in epochs)
    assert "training on 2 devices" in log
    # Each has an odd number of batches, so one rank is left with a dummy.
    figures = validations(log)
    assert [(f["sentences"], f["num_updates"]) for f in figures] == [(21, 3 * n) for n in epochs]
