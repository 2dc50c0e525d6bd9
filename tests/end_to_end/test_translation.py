"""The paper's model under fairseq's own task."""

from functools import partial

from chinese_nlp_plugin import Corrector
from tests import commands, toy
from tests.commands import TINY_LSE, hypotheses
from tests.toy_corpora import SLIPS


def preprocess(folder, path, **splits):
    for split, pairs in splits.items():
        for side, field in {"src": "text", "tgt": "corrected"}.items():
            lines = (" ".join(getattr(pair, field)) + "\n" for pair in pairs)
            toy.write(folder / f"{split}.{side}", "".join(lines))
    prefixes = (f"--{split}pref={folder / split}" for split in splits)
    flags = "-s=src", "-t=tgt", "--joined-dictionary", "--destdir", folder / "data"
    commands.run("fairseq-preprocess", *prefixes, *flags, PATH=path)
    return folder / "data"


def test_preprocess_train_and_generate(tmp_path, cli, quick_path):
    fairseq = partial(commands.fairseq, PATH=quick_path)
    pairs = toy.pairs(213)
    data = preprocess(tmp_path, quick_path, train=pairs[13:], valid=pairs[:13])
    fairseq(
        *("train", data, "--arch=transformer_lse_plus", *TINY_LSE, "--share-all-embeddings"),
        *("--criterion=label_smoothed_cross_entropy", "--label-smoothing=0.1", "--dropout=0"),
        *("--optimizer=adam", "--lr=1e-2", "--batch-size=40", "--max-epoch=50"),
        *("--save-interval=50", "--validate-interval=50", "--save-dir", tmp_path),
    )
    checkpoint = tmp_path / "checkpoint_last.pt"

    flags = data, f"--path={checkpoint}", "--gen-subset=valid", "--batch-size=16"
    output = fairseq("generate", *flags, "--beam=8", "--print-alignment")
    by_beam = [text.replace(" ", "") for text in hypotheses(output)]
    assert output.count("\nA-") == 13
    guided = hypotheses(fairseq("generate", *flags, "--input-guided"))
    for outputs in (by_beam, guided):
        assert sum(o == pair.corrected for o, pair in zip(outputs, pairs[:13], strict=True)) >= 10

    cli("export", checkpoint, "--out", tmp_path / "model")
    corrector = Corrector.load(tmp_path / "model", protect_names=False, min_confidence=0)
    assert corrector.correct(pairs[1].text).corrected == guided[1]


def test_the_plain_command_adds_the_bias_to_a_stock_model_and_takes_unequal_pairs(
    tmp_path, quick_path
):
    fairseq = partial(commands.fairseq, PATH=quick_path)
    data = preprocess(tmp_path, quick_path, train=SLIPS[5:], valid=SLIPS[:5])

    def train(name, *flags):
        log = fairseq("train", data, *flags, "--max-update=2", "--save-dir", tmp_path / name)
        return log, tmp_path / name / "checkpoint_last.pt"

    _, stock = train("stock", "--arch=transformer", *TINY_LSE, "--optimizer=sgd", "--batch-size=8")
    log, tuned = train("tuned", "--arch=transformer_lse_plus", f"--finetune-from-model={stock}")
    assert f"Loaded checkpoint {stock}" in log and "LabelSmoothedCrossEntropyCriterion" in log
    output = fairseq("interactive", data, f"--path={tuned}", "--max-len-b=5", stdin="在 上 海\n")
    assert len(hypotheses(output)) == 1

    _, with_slips = train("slips", "--arch=transformer_lse", *TINY_LSE, "--slips")
    flags = f"--path={with_slips}", "--gen-subset=valid", "--nbest=3", "--print-alignment"
    output = fairseq("generate", data, *flags, "--mend-slips")
    assert output.count("\nD-") == output.count("\nA-") == 5 * 3
