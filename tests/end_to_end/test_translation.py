"""The paper's model under fairseq's own task, as any Transformer."""

from chinese_nlp_plugin import Corrector
from tests import toy
from tests.commands import TINY_LSE, fairseq, hypotheses, run


def test_preprocess_train_and_generate(tmp_path, cli):
    pairs, data = toy.pairs(213), tmp_path / "data"
    for split, examples in {"train": pairs[13:], "test": pairs[:13]}.items():
        toy.write(tmp_path / f"{split}.src", "".join(f"{' '.join(p.text)}\n" for p in examples))
        toy.write(
            tmp_path / f"{split}.tgt", "".join(f"{' '.join(p.corrected)}\n" for p in examples)
        )
    prefixes = f"--trainpref={tmp_path}/train", f"--validpref={tmp_path}/test"
    run(
        "fairseq-preprocess",
        "-s=src",
        "-t=tgt",
        *prefixes,
        "--joined-dictionary",
        "--destdir",
        data,
    )
    fairseq(
        *("train", data, "--arch=transformer_lse_plus", *TINY_LSE, "--share-all-embeddings"),
        *("--criterion=label_smoothed_cross_entropy", "--label-smoothing=0.1", "--dropout=0"),
        *(
            "--optimizer=adam",
            "--lr=1e-2",
            "--batch-size=40",
            "--max-epoch=50",
            "--save-dir",
            tmp_path,
        ),
        *("--save-interval=50", "--validate-interval=50"),
    )
    checkpoint = tmp_path / "checkpoint_last.pt"

    flags = data, f"--path={checkpoint}", "--gen-subset=valid", "--batch-size=16"
    by_beam = [
        text.replace(" ", "") for text in hypotheses(fairseq("generate", *flags, "--beam=8"))
    ]
    guided = hypotheses(fairseq("generate", *flags, "--task=spelling_correction", "--input-guided"))
    for outputs in (by_beam, guided):
        assert sum(o == pair.corrected for o, pair in zip(outputs, pairs[:13], strict=True)) >= 10

    cli("export", checkpoint, "--out", tmp_path / "model")
    corrector = Corrector.load(tmp_path / "model", protect_names=False, min_confidence=0)
    assert corrector.correct(pairs[1].text).corrected == guided[1]
