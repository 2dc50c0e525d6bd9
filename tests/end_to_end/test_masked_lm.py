"""Training on from a corrector in Hugging Face's layout."""

import pytest
import torch

from chinese_nlp_plugin import Corrector
from chinese_nlp_plugin.runtimes.torch.folder import read_network
from chinese_nlp_plugin.storage.model_folder import open_folder
from tests import commands, toy
from tests.tasks.training import CORRECTOR, Training


@pytest.mark.parametrize(
    "flags", ["--init-from={}", "--warm-start={} --aligned-decoder --adapter-rank=2"]
)
def test_training_starts_from_its_answers(bert, tmp_path, flags):
    training = Training(tmp_path, *CORRECTOR, *flags.format(bert).split(), train=toy.pairs(4))
    started, original = training.model.network.eval(), read_network(open_folder(bert))
    tokens = torch.from_numpy(original.source.encode("李明在上海学席"))[None]
    written = torch.from_numpy(started.target.ids_in(original.target))
    previous = torch.full_like(tokens, 5)
    torch.testing.assert_close(started(tokens, previous), original(tokens, previous)[..., written])


def test_it_learns_and_is_exported(bert, tmp_path, cli, quick_path):
    pairs = toy.write(tmp_path / "pairs.tsv", toy.tsv(toy.pairs(200)))
    cli("prepare", "spelling", "--train", pairs, "--valid-size=10", "--out", tmp_path / "data")
    flags = "--optimizer=adam", "--lr=3e-3", "--batch-size=20", "--max-update=150", "--dropout=0"
    saving = "--no-epoch-checkpoints", "--save-interval=99", "--save-dir", tmp_path
    arguments = tmp_path / "data", *CORRECTOR, f"--init-from={bert}", *flags, *saving
    commands.fairseq("train", *arguments, PATH=quick_path)
    cli("export", tmp_path / "checkpoint_last.pt", "--out", tmp_path / "model")
    corrector = Corrector.load(tmp_path / "model", protect_names=False)
    assert corrector.correct("李明明天在上海学席数学。").corrected == "李明明天在上海学习数学。"
