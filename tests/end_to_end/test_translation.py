"""The paper's model under fairseq's own task, as any Transformer."""

from functools import partial

from chinese_nlp_plugin import Corrector
from tests import commands, toy
from tests.commands import TINY_LSE, hypotheses


def spaced(texts):
    return "".join(f"{' '.join(text)}\n" for text in texts)


def test_preprocess_train_and_generate(tmp_path, cli, quick_path):
    fairseq = partial(commands.fairseq, PATH=quick_path)
    pairs, data = toy.pairs(213), tmp_path / "data"
    for split, examples in {"train": pairs[13:], "test": pairs[:13]}.items():
        toy.write(tmp_path / f"{split}.src", spaced(pair.text for pair in examples))
        toy.write(tmp_path / f"{split}.tgt", spaced(pair.corrected for pair in examples))
    prefixes = f"--trainpref={tmp_path}/train", f"--validpref={tmp_path}/test"
    languages = "-s=src", "-t=tgt", "--joined-dictionary"
    commands.run("fairseq-preprocess", *languages, *prefixes, "--destdir", data, PATH=quick_path)
    fairseq(
        *("train", data, "--arch=transformer_lse_plus", *TINY_LSE, "--share-all-embeddings"),
        *("--criterion=label_smoothed_cross_entropy", "--label-smoothing=0.1", "--dropout=0"),
        *("--optimizer=adam", "--lr=1e-2", "--batch-size=40", "--max-epoch=50"),
        *("--save-interval=50", "--validate-interval=50", "--save-dir", tmp_path),
    )
    checkpoint = tmp_path / "checkpoint_last.pt"

    flags = data, f"--path={checkpoint}", "--gen-subset=valid", "--batch-size=16"
    by_beam = hypotheses(fairseq("generate", *flags, "--beam=8"))
    by_beam = [text.replace(" ", "") for text in by_beam]
    guided = hypotheses(fairseq("generate", *flags, "--task=spelling_correction", "--input-guided"))
    for outputs in (by_beam, guided):
        assert sum(o == pair.corrected for o, pair in zip(outputs, pairs[:13], strict=True)) >= 10

    cli("export", checkpoint, "--out", tmp_path / "model")
    corrector = Corrector.load(tmp_path / "model", protect_names=False, min_confidence=0)
    assert corrector.correct(pairs[1].text).corrected == guided[1]
