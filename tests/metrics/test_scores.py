import json
import random

import pytest
from sacrebleu.metrics import BLEU, CHRF
from seqeval.metrics import classification_report
from seqeval.scheme import IOB2, IOBES

from chinese_nlp_plugin.metrics import spelling
from chinese_nlp_plugin.metrics.entities import without_labels
from chinese_nlp_plugin.text.differences import Pair
from tests import toy

# Gold and predicted: right, missed, false alarm, left alone, wrong character, one edit too many.
TRUTH = "a, 1, 一\nb, 2, 二\nc, 0\nd, 0\ne, 1, 一\nf, 1, 一\n"
RESULT = "a, 1, 一\nb, 0\nc, 3, 三\nd, 0\ne, 1, 二\nf, 1, 一, 2, 二\n"

SLIPS = [
    Pair("他去看影了", "他去看电影了"),
    Pair("王芳在成都都开会", "王芳在成都开会"),
    Pair("下午习学数学", "下午学习数学"),
    Pair("早上买冬西，便意得很", "早上买东西，便宜得很。"),
]


def score(cli, tmp_path, job, gold, predicted, *more):
    paths = toy.write(tmp_path / "gold", gold), toy.write(tmp_path / "pred", predicted)
    return json.loads(
        cli("score", job, "--gold", paths[0], "--pred", paths[1], "--json", *more).out
    )


def test_the_three_spelling_definitions(cli, tmp_path):
    scores = score(cli, tmp_path, "spelling", TRUTH, RESULT)
    expected = {
        ("strict", "correction"): (1 / 4, 1 / 4),
        ("strict", "detection"): (2 / 4, 2 / 4),
        ("official", "correction"): (1 / 2, 1 / 4),
        ("official", "detection"): (2 / 3, 2 / 4),
        ("character", "correction"): (2 / 5, 2 / 4),
        ("character", "detection"): (3 / 5, 3 / 4),
    }
    for (definition, level), (p, r) in expected.items():
        figures = [scores[definition][level][name] / 100 for name in ("precision", "recall", "f1")]
        assert figures == pytest.approx([p, r, 2 * p * r / (p + r)])
        assert definition in scores[definition]["signature"]
    assert scores["false_positive_rate"] == 50
    assert scores["official"]["detection"]["accuracy"] == 50


@pytest.mark.parametrize("indent", ["", "\u3000\u3000"])
@pytest.mark.parametrize("gold", [toy.tsv, toy.jsonl])
def test_any_form_of_output_is_scored(cli, tmp_path, gold, indent):
    pairs = [Pair(indent + p.text, indent + p.corrected) for p in toy.pairs(5) + SLIPS]
    predicted = {
        "trailing spaces": "".join(f"{p.corrected} \n" for p in pairs) + "\n",
        "csv": "source,prediction\n" + toy.tsv(pairs).replace("\t", ","),
        "with ids": "".join(f"{n}\t{p.corrected}\n" for n, p in enumerate(pairs)),
        "plain": "".join(f"{p.corrected}\n" for p in pairs),
        "spaced": "".join(f"{' '.join(p.corrected)}\r\n" for p in pairs),
        "jsonl": toy.jsonl(pairs),
        "tsv": toy.tsv(pairs),
        "fairseq": "".join(f"log\nD-{n}\t-1\t{pairs[n].corrected}\n" for n in range(8, -1, -1)),
    }
    for form, output in predicted.items():
        scores = score(cli, tmp_path, "spelling", gold(pairs), output)
        assert scores["strict"]["correction"]["f1"] == scores["chrf"]["score"] == 100, form


@pytest.mark.parametrize(
    ("outputs", "message"),
    [
        ([pair.corrected for pair in SLIPS[1:] + SLIPS[:1]], "p:1: this answers"),
        (["别的文件"] * len(SLIPS), "p:1: nothing like"),
        ([f"{p.corrected}\t{p.text}" for p in SLIPS], "p:1: not the text of"),
    ],
)
def test_output_that_does_not_line_up_is_an_error(cli, tmp_path, outputs, message):
    gold = toy.write(tmp_path / "g", toy.tsv(SLIPS))
    predicted = toy.write(tmp_path / "p", "\n".join(outputs))
    assert message in cli("score", "spelling", "--gold", gold, "--pred", predicted, status=2).err


def test_recall_by_kind_of_error(cli, tmp_path):
    outputs = ["他去看电影了", "王芳在成都都开会", "下午学习数学", "早上买冬西，便宜得很。"]
    scores = score(cli, tmp_path, "spelling", toy.tsv(SLIPS), "\n".join(outputs))
    assert scores["kinds"] == {
        "spelling": {"recall": 50, "support": 2},
        "missing": {"recall": 100, "support": 2},
        "surplus": {"recall": 0, "support": 1},
        "swapped": {"recall": 100, "support": 1},
    }
    # A swap is two characters, so 5 of 7 changes were made, and no other.
    by_character = scores["character"]["correction"]
    assert (by_character["precision"], by_character["recall"]) == pytest.approx((100, 500 / 7))
    table = cli("score", "spelling", "--gold", tmp_path / "gold", "--pred", tmp_path / "pred").out
    assert table.splitlines()[-1].split() == ["swapped", "100.00", "1"]


def test_only_the_gold_itself_is_right_at_any_length():
    rng = random.Random(0)
    for _ in range(500):
        text, corrected, other = ("".join(rng.choices("甲乙", k=rng.randint(1, 5))) for _ in "abc")
        counts = spelling.sentence_counts([Pair(text, corrected)] * 2, [corrected, other])
        assert counts[:, 0].tolist() == [text != corrected, text != corrected == other]


def test_chrf_and_bleu_in_batches_are_those_of_the_whole_corpus(monkeypatch):
    monkeypatch.setattr(spelling, "_OVERLAP_BATCH", 7)
    pairs = toy.pairs(20) + SLIPS
    outputs, references = [p.text for p in pairs], [[p.corrected for p in pairs]]
    scores = spelling.score(pairs, outputs)
    for name, metric in {"chrf": CHRF(), "bleu": BLEU(tokenize="zh")}.items():
        assert scores[name]["score"] == metric.corpus_score(outputs, references).score < 100
        assert scores[name]["signature"] == str(metric.get_signature())


def test_a_missing_sentence_is_an_error(cli, tmp_path):
    gold, short = (
        toy.write(tmp_path / "g", toy.tsv(toy.pairs(3))),
        toy.write(tmp_path / "p", "甲\n"),
    )
    error = cli("score", "spelling", "--gold", gold, "--pred", short, status=2).err
    assert "1 sentences, but the gold file has 3" in error


def test_the_bootstrap_tells_a_real_difference_from_none(cli, tmp_path):
    pairs = toy.pairs(90)
    perfect = "".join(f"{p.corrected}\n" for p in pairs)
    weaker = "".join(f"{p.text if n % 2 else p.corrected}\n" for n, p in enumerate(pairs))

    def against(other):
        path = toy.write(tmp_path / "other", other)
        return score(cli, tmp_path, "spelling", toy.tsv(pairs), perfect, "--against", path)[
            "against"
        ]

    real, none = against(weaker), against(perfect)
    assert 0 < real["interval"][0] < real["difference"] < real["interval"][1]
    assert real["p_value"] < 0.01
    assert (none["interval"], none["p_value"]) == ([0, 0], 1)


@pytest.mark.parametrize(("scheme", "prefixes"), [(IOB2, "BI"), (IOBES, "BIES")])
@pytest.mark.parametrize("seed", range(10))
def test_entities_agree_with_seqevals_strict_mode(cli, tmp_path, seed, scheme, prefixes):
    rng = random.Random(seed)
    tags = ["O", *(f"{prefix}-{label}" for prefix in prefixes for label in ("PER", "LOC"))]
    gold = [rng.choices(tags, k=rng.randint(1, 12)) for _ in range(30)]
    predicted = [[t if rng.random() < 0.8 else rng.choice(tags) for t in row] for row in gold]
    files = (
        "\n".join("".join(f"字 {t}\n" for t in row) for row in rows) for rows in (gold, predicted)
    )
    ours = score(cli, tmp_path, "entities", *files)
    theirs = classification_report(gold, predicted, mode="strict", scheme=scheme, output_dict=True)
    for label, figures in {"micro avg": ours["micro"], **ours["types"]}.items():
        expected = [100 * theirs[label][name] for name in ("precision", "recall", "f1-score")]
        assert [figures[name] for name in ("precision", "recall", "f1")] == pytest.approx(expected)


def test_labels_that_the_gold_never_marks_can_be_left_unjudged(cli, tmp_path):
    taggings = toy.taggings(6)
    files = toy.jsonl(without_labels(taggings, ["LOC"])), toy.jsonl(taggings)
    assert score(cli, tmp_path, "entities", *files)["micro"]["precision"] < 100
    flags = "--gold-labels-only", "--against", tmp_path / "pred"
    scores = score(cli, tmp_path, "entities", *files, *flags)
    assert list(scores["types"]) == ["PER"]
    assert (scores["micro"]["f1"], scores["against"]["difference"]) == (100, 0)
