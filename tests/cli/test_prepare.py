import os

import pytest

from chinese_nlp_plugin.corpora.preparation.prepared import PreparedData
from chinese_nlp_plugin.results import Entity, Tagging
from chinese_nlp_plugin.text.differences import Pair
from tests import toy


def test_spelling_accounts_for_every_sentence(cli, tmp_path):
    pairs = toy.pairs(60)
    train = toy.write(tmp_path / "train", toy.tsv([*pairs, Pair("合计", "六十句")]))
    test = toy.write(tmp_path / "test", toy.tsv(pairs[:5]).replace("。", "！"))
    text = toy.write(tmp_path / "folder" / "a.txt", f"{pairs[0].corrected}\n这是好的。\nEnglish\n")
    out = tmp_path / "out"
    arguments = "--train", train, "--test", test, "--text", text.parent, "--valid-size", 10
    printed = cli("prepare", "spelling", *arguments, "--out", out).out

    data = PreparedData(out, "spelling")
    kept = {split: data.pairs(split) for split in ("train", "valid", "test", "clean")}
    assert len(kept["valid"]) == 10
    assert not set(kept["train"]) & {*kept["valid"], *pairs[:5]}
    assert {*kept["train"], *kept["valid"]} >= set(pairs[5:])
    assert kept["clean"] == [Pair("这是好的。", "这是好的。")]
    assert "1 dropped: the correction is another text altogether" in printed
    assert f"{train}:61: dropped: the correction" in (out / "report.txt").read_text()


def test_simplifying_adds_no_error(cli, tmp_path):
    train = toy.write(tmp_path / "train", "他的著做很多\t他的著作很多\n")
    cli("prepare", "spelling", "--train", train, "--simplify", "--out", tmp_path / "out")
    assert PreparedData(tmp_path / "out", "spelling").pairs("train") == [
        Pair("他的著做很多", "他的著作很多")
    ]


def test_a_long_sentence_is_split_outside_its_entities(cli, tmp_path):
    text = "哈尔滨，大学" * 20
    spans = tuple(Entity(at, at + 6, text[at : at + 6], "学校") for at in range(0, 120, 6))
    train = toy.write(tmp_path / "train", toy.jsonl([Tagging(text, spans)]))
    sizes = "--valid-size", 0, "--test-size", 0, "--max-length", 16
    cli("prepare", "entities", "--train", train, *sizes, "--out", tmp_path / "out")
    parts = PreparedData(tmp_path / "out", "entities").taggings("train")
    assert "".join(part.text for part in parts) == text
    assert [e.text for part in parts for e in part.entities] == ["哈尔滨，大学"] * 20


def test_articles_are_held_out_whole(cli, tmp_path):
    lines = (
        f"19980101-01-{a:03}-{n:03}/m 文{a}/n 段{n}/n 沪/ns\n" for a in range(20) for n in range(3)
    )
    train = toy.write(tmp_path / "train", "".join(lines))
    cli("prepare", "entities", "--train", train, "--out", tmp_path / "out")
    data = PreparedData(tmp_path / "out", "entities")
    articles = [
        {t.text.split("段")[0] for t in data.taggings(s)} for s in ("train", "valid", "test")
    ]
    assert list(map(len, articles)) == [18, 1, 1]


def test_easy_sentences_can_be_thinned_out(cli, tmp_path):
    pairs = toy.pairs(30)
    train = toy.write(tmp_path / "train", toy.tsv(pairs))
    options = "--valid-size", 0, "--keep-easy", 0
    cli("prepare", "spelling", "--train", train, *options, "--out", tmp_path / "out")
    data = PreparedData(tmp_path / "out", "spelling")
    assert data.pairs("train") == [pair for pair in pairs if pair.text != pair.corrected]
    assert data.pairs("clean") == [pair for pair in pairs if pair.text == pair.corrected]


def test_a_users_folder_is_never_replaced(cli, tmp_path):
    train = toy.write(tmp_path / "train.jsonl", toy.jsonl(toy.pairs(30)))
    cli("prepare", "spelling", "--train", train, "--out", tmp_path, status=2)
    assert train.read_text() == toy.jsonl(toy.pairs(30))


def test_pairs_of_unequal_length_are_kept(cli, tmp_path):
    pairs = [Pair("他去去上海", "他去上海"), Pair("看影", "看电影")]
    train = toy.write(tmp_path / "train", toy.tsv(pairs))
    cli("prepare", "spelling", "--train", train, "--valid-size", 0, "--out", tmp_path / "out")
    assert PreparedData(tmp_path / "out", "spelling").pairs("train") == pairs


@pytest.mark.parametrize("flag", ["--train", "--valid", "--test", "--text"])
def test_a_split_with_nothing_left_is_an_error(cli, tmp_path, flag):
    good = toy.write(tmp_path / "good", toy.tsv(toy.pairs(30)))
    useless = toy.write(tmp_path / "useless", '{"src": "甲", "tgt": ""}')
    out = tmp_path / "out"
    cli("prepare", "spelling", "--train", good, "--out", out)
    before = {file: file.read_bytes() for file in out.iterdir()}
    files = {"--train": good, flag: useless}
    arguments = [f"{name}={path}" for name, path in files.items()]
    error = cli("prepare", "spelling", *arguments, "--out", out, status=2).err
    assert f"no sentence is left to use; the first: {useless}:1: dropped" in error
    assert {file: file.read_bytes() for file in out.iterdir()} == before


def test_clean_text_obeys_max_length(cli, tmp_path):
    long = "".join(pair.corrected for pair in toy.pairs(5))
    text = toy.write(tmp_path / "text", long)
    options = "--max-length", 20, "--valid-size", 0
    cli("prepare", "spelling", "--text", text, *options, "--out", tmp_path / "out")
    pieces = [pair.text for pair in PreparedData(tmp_path / "out", "spelling").pairs("clean")]
    assert "".join(pieces) == long and max(map(len, pieces)) <= 20


def test_the_current_folder_can_be_the_output(cli, tmp_path, monkeypatch):
    train = toy.write(tmp_path / "train", toy.tsv(toy.pairs(30)))
    (tmp_path / "out").mkdir(mode=0o700)
    monkeypatch.chdir(tmp_path / "out")
    for _ in range(2):
        cli("prepare", "spelling", "--train", train, "--out", ".")
        assert sorted(os.listdir()) == ["prepared.json", "report.txt", "train.jsonl", "valid.jsonl"]
    assert (tmp_path / "out").stat().st_mode & 0o777 == 0o700
