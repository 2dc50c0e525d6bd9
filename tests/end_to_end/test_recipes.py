"""Each recipe in examples/, on toy corpora that are laid out like the real ones."""

import json
import re
from dataclasses import asdict

import pytest

from chinese_nlp_plugin import Corrector, Tagger
from chinese_nlp_plugin.text.tags import to_tags
from tests import toy
from tests.commands import ROOT, TINY_LSE, run

PAIRS, TAGGINGS = toy.pairs(200), toy.taggings(120)


def sgml(pairs):
    return "".join(
        f"<SENTENCE>\n<TEXT>{p.text}</TEXT>\n<MISTAKE>\n<LOCATION>1</LOCATION>\n"
        f"<WRONG>{p.text}</WRONG>\n<CORRECTION>{p.corrected}</CORRECTION>\n</MISTAKE>\n</SENTENCE>\n"
        for p in pairs
    )


def word_tags(number, tagging):
    tags = {"O": "v", "PER": "nr", "LOC": "ns"}
    words = (
        f"{c}/{tags[tag[2:] or tag]}" for c, tag in zip(tagging.text, to_tags(tagging), strict=True)
    )
    return f"19980101-01-{number:03}-001/m  {'  '.join(words)}\r\n"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    root = tmp_path_factory.mktemp("corpora")
    test = "spelling/sighan_simplified/sighan15_Test"
    uner = "entities/uner_gsdsimp/zh_gsdsimp-ud"
    clean = "".join(f"{pair.corrected}\n" for pair in PAIRS[150:])
    files = {
        f"{test}Input.txt": "".join(
            f"(pid=A{n})\t{p.corrected}\n" for n, p in enumerate(PAIRS[:5])
        ),
        f"{test}Truth.txt": "".join(f"A{n}, 0\n" for n in range(5)),
        "spelling/sighan_simplified/train2015.txt": toy.tsv(PAIRS[20:60]),
        "spelling/sighan_official/release/Training/A.sgml": sgml(PAIRS[20:40]),
        "spelling/sighan_official/release/SampleSet/WithError.txt": sgml(PAIRS[40:60]),
        "spelling/cscd_ns/cscd_dev.json": json.dumps(list(map(asdict, PAIRS[60:120]))),
        "spelling/cscd_ns/cscd_test.json": json.dumps(list(map(asdict, PAIRS[5:10]))),
        "spelling/ecspell/law.test": toy.tsv(PAIRS[10:15]),
        "spelling/wang271k_sample/pairs.tsv": toy.tsv(PAIRS[120:150]),
        "wang271k.sgml": sgml(PAIRS[120:150]),
        **{f"text/{name}.txt": clean for name in ("wikipedia", "laws", "textbook", "everyday")},
        "entities/cluener/train.json": toy.jsonl(TAGGINGS[40:]),
        "entities/msra/msra_train_bio.txt": toy.bio(TAGGINGS[40:]),
        "entities/msra/msra_test_bio.txt": toy.bio(TAGGINGS[:5]),
        f"{uner}-train.iob2": toy.bio(TAGGINGS[10:40]),
        f"{uner}-dev.iob2": toy.bio(TAGGINGS[5:10]),
        "entities/pku_199801/199801.txt": "".join(map(word_tags, range(120), TAGGINGS)),
    }
    for name, text in files.items():
        toy.write(root / name, text, "gbk" if "pku" in name else "utf-8")
    return root


@pytest.fixture
def recipe(bert):
    def call(name, *arguments, **variables):
        tiny = {"BASE": bert, "UPDATES": 2, "PREPARE_FLAGS": "--valid-size 4"}
        return run("bash", ROOT / "examples" / f"{name}.sh", *arguments, **tiny | variables)

    return call


def scored(path):
    return int(re.match(r"(\d+) sentences", path.read_text())[1])


def test_the_paper(recipe, data, tmp_path):
    flags = " ".join([*TINY_LSE, "--max-epoch=1"])
    recipe("spelling_paper", data, data / "wang271k.sgml", tmp_path, TRAIN_FLAGS=flags)
    assert scored(tmp_path / "sighan15.score") == 5


def test_the_cpu_recipe_and_the_shipped_one_that_continues_it(
    recipe, data, bert, tmp_path, monkeypatch
):
    monkeypatch.setenv("CHINESE_NLP_BASE", str(bert))
    recipe("spelling_shipped", data, tmp_path, BASE="", CHINESE_NLP_BASE=bert)
    assert scored(tmp_path / "first" / "sighan15.score") == 5
    assert Corrector.load(tmp_path / "model", protect_names=False).correct("abc").corrected == "abc"


def test_adapting_and_then_decoding_in_shards(recipe, data, wild_corrector, tmp_path):
    recipe("spelling_adapt", data / "text", tmp_path, MODEL=wild_corrector)
    assert (tmp_path / "model" / "model.safetensors").exists()

    corpus = toy.write(
        tmp_path / "corpus", "".join(f"{n}{'学' * (n % 5)}\n" for n in range(1, 400))
    )
    recipe("decode_in_shards", corpus, tmp_path / "checkpoints/average.pt", 2, tmp_path / "shards")
    assert all("D-" in (tmp_path / f"shards/{shard}-of-2.out").read_text() for shard in (0, 1))
    lines = (tmp_path / "shards/corrected.txt").read_text().splitlines()
    assert [int(re.match(r"\d+", line)[0]) for line in lines] == list(range(1, 400))


def test_msra(recipe, data, tmp_path):
    recipe(
        "entities_msra", data, tmp_path, UPDATES=20, LAST_UPDATES=2, TRAIN_FLAGS="--bert-layers 2"
    )
    assert scored(tmp_path / "msra.score") == scored(tmp_path / "uner.score") == 5


def test_the_peoples_daily(recipe, data, tmp_path):
    recipe("entities_peoples_daily", data, tmp_path)
    assert scored(tmp_path / "test.score") == 12


def test_own_labels(recipe, wild_tagger, tmp_path):
    corpus = toy.write(tmp_path / "corpus", toy.bio(TAGGINGS).replace("LOC", "城市"))
    recipe("entities_own_labels", corpus, tmp_path, MODEL=wild_tagger)
    assert "城市" in (tmp_path / "test.score").read_text()
    assert "B-城市" in (tmp_path / "model" / "vocabulary.json").read_text()
    assert Tagger.load(tmp_path / "model").tag("").entities == ()
