"""The public entity corpora, brought to one convention and divided so that nothing leaks."""

from __future__ import annotations

import random
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from chinese_nlp_plugin.corpora.formats.tagged_corpora import read_taggings, write_taggings
from chinese_nlp_plugin.corpora.formats.word_tags import read_word_tags
from chinese_nlp_plugin.corpora.preparation import holdout
from chinese_nlp_plugin.corpora.preparation.long_examples import split_tagging
from chinese_nlp_plugin.corpora.records import Record, Report
from chinese_nlp_plugin.corpora.synthesis.anonymised import with_whole_people
from chinese_nlp_plugin.corpora.synthesis.entity_conventions import CONVENTIONS
from chinese_nlp_plugin.decoding.partial_labels import certain
from chinese_nlp_plugin.files import read_lines, replacing_file
from chinese_nlp_plugin.results import Tagging

Records = list[Record[Tagging]]

CNERTA_TEST_LINES = 1000
VALID_SIZES = {"cnerta": 400, "aishell": 300, "weibo": 150, "cluener": 150, "resume": 100}
# The People's Daily is large and old, so only a sample of its sentences is used.
PKU_SENTENCES = 8000


def _in_windows(records: Iterable[Record[Tagging]]) -> Records:
    return [replace(r, example=each) for r in records for each in split_tagging(r.example)]


def _read(*paths: Path) -> Records:
    return [record for path in paths for record in read_taggings(path, Report())]


def _read_corpora(root: Path) -> tuple[dict[str, Records], dict[str, Records]]:
    """Return the training set and the test set of each corpus."""
    cnerta = _read(root / "cnerta/valid.json")
    split_at = max(len(cnerta) - CNERTA_TEST_LINES, len(cnerta) // 2)
    pku = read_word_tags(read_lines(root / "pku_199801/199801.txt"), Report(), nested=True)
    train = {
        "msra": _read(root / "msra/msra_train_bio.txt"),
        "uner": _read(root / "uner_gsdsimp/zh_gsdsimp-ud-train.iob2"),
        "cnerta": cnerta[:split_at],
        "aishell": _read(*sorted(root.glob("aishell_ner/*.txt"))),
        "weibo": _read(root / "weibo/weiboNER_2nd_conll.train"),
        "cluener": _read(root / "cluener/train.json"),
        "resume": _read(root / "resume/train.char.bmes", root / "resume/dev.char.bmes"),
        "pku": list(pku),
    }
    test = {
        "msra": _read(root / "msra/msra_test_bio.txt"),
        "uner": _read(root / "uner_gsdsimp/zh_gsdsimp-ud-dev.iob2"),
        "cnerta": cnerta[split_at:],
        "weibo": _read(root / "weibo/weiboNER_2nd_conll.dev"),
        "cluener": _read(root / "cluener/dev.json"),
        "resume": _read(root / "resume/test.char.bmes"),
    }
    return {name: _in_windows(records) for name, records in train.items()}, test


def _cut_validation(train: dict[str, Records]) -> dict[str, Records]:
    """Cut a validation set from each corpus that is to have one."""
    # The sentences that the first stage of the shipped tagger cuts, so it has not seen them either.
    _, first = holdout.cut(
        train["msra"] + train["uner"], _size(400, train["msra"]), random.Random(1)
    )
    valid = {"msra": [record for record in first if "msra" in Path(record.line.file).name]}
    for name, wanted in VALID_SIZES.items():
        _, valid[name] = holdout.cut(train[name], _size(wanted, train[name]), random.Random(1))
    return valid


def _size(wanted: int, records: Records) -> int:
    return min(wanted, len(records) // 8)


def _texts_of(corpora: Iterable[Records]) -> list[str]:
    return [record.example.text for records in corpora for record in records]


def _converted(name: str, records: Records) -> list[Tagging]:
    return [CONVENTIONS[name].apply(record.example) for record in records]


def convert_corpora(root: Path, out: Path) -> list[Tagging]:
    """Convert the corpora in ``root``, and return all their training sentences.

    It writes train/*.jsonl and valid/*.jsonl, with partial labels where a corpus differs from
    MSRA's. test/ has the two test sets that need converting before they can be scored. No training
    sentence repeats one of a test or validation set: held_out.txt lists all of those.
    """
    train, test = _read_corpora(root)
    valid = _cut_validation(train)
    texts = _texts_of([*test.values(), *valid.values()])
    held_out = holdout.HeldOut(texts, by_overlap=True)
    # The two corpora of read news share sentences, which only cnerta marks in depth.
    in_cnerta = set(_texts_of([train["cnerta"]]))
    train["aishell"] = [r for r in train["aishell"] if r.example.text not in in_cnerta]
    random.Random(1).shuffle(train["pku"])
    del train["pku"][PKU_SENTENCES:]

    sentences = []
    for name, records in train.items():
        unseen = [record for record in records if record.example.text not in held_out]
        taggings = list(map(with_whole_people, _converted(name, unseen)))
        if CONVENTIONS[name].unmarked != "O":  # Only its entities have much to teach.
            taggings = [tagging for tagging in taggings if certain(tagging.entities)]
        write_taggings(out / "train" / f"{name}.jsonl", taggings)
        sentences += taggings
    for name, records in valid.items():
        write_taggings(out / "valid" / f"{name}.jsonl", _converted(name, records))
    for name in ("cnerta", "weibo"):
        taggings = _converted(name, test[name])
        gold = [Tagging(each.text, tuple(certain(each.entities))) for each in taggings]
        write_taggings(out / "test" / f"{name}.jsonl", gold)
    with replacing_file(out / "held_out.txt") as file:
        file.writelines(f"{text}\n".encode() for text in texts)
    return sentences
