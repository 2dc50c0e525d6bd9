"""Bring the public entity corpora to one convention: entities_corpora.py DATA OUT

It writes OUT/train/*.jsonl and OUT/valid/*.jsonl, with partial labels where a corpus differs from
MSRA's. OUT/test has the two test sets that need converting before they can be scored. No training
sentence repeats one of a test or validation set: OUT/held_out.txt lists all of those.
"""

import json
import random
import re
import sys
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from chinese_nlp_plugin.corpora.formats.tagged_corpora import read_taggings
from chinese_nlp_plugin.corpora.formats.word_tags import read_word_tags
from chinese_nlp_plugin.corpora.preparation import holdout
from chinese_nlp_plugin.corpora.preparation.pieces import split_tagging
from chinese_nlp_plugin.corpora.records import Record, Report
from chinese_nlp_plugin.corpora.synthesis.entity_conventions import CONVENTIONS
from chinese_nlp_plugin.decoding.partial_labels import certain
from chinese_nlp_plugin.files import read_lines
from chinese_nlp_plugin.results import Tagging
from chinese_nlp_plugin.text.splitting import sentences

Records = list[Record[Tagging]]

CNERTA_TEST_LINES = 1000
VALID_SIZES = {"cnerta": 400, "aishell": 300, "weibo": 150, "cluener": 150, "resume": 100}
# The People's Daily is large and old, so only a sample of its sentences is used.
PKU_SENTENCES = 8000


class HeldOut:
    """Recognises a text that has a held-out sentence, or a long enough part of one."""

    RUN = 15  # Letters and digits in a row.
    SHORTEST = 6  # A shorter sentence is a commonplace, unless it is the whole text.

    def __init__(self, texts: Iterable[str]) -> None:
        self._keys = {key for text in texts for key in self._keys_of(text)}

    def __contains__(self, text: str) -> bool:
        return not self._keys.isdisjoint(self._keys_of(text))

    def _keys_of(self, text: str) -> list[str]:
        parts = [letters(text[start:end]) for start, end in sentences(text)]
        whole = "".join(parts)
        runs = [whole[at : at + self.RUN] for at in range(len(whole) - self.RUN + 1)]
        return [whole, *runs, *(part for part in parts if len(part) >= self.SHORTEST)]


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).lower()


def write(path: Path, taggings: Iterable[Tagging]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8") as file:
        for tagging in taggings:
            spans = [(entity.start, entity.end, entity.label) for entity in tagging.entities]
            line = json.dumps({"text": tagging.text, "entities": spans}, ensure_ascii=False)
            print(line, file=file)


def in_pieces(records: Iterable[Record[Tagging]]) -> Records:
    return [replace(r, example=piece) for r in records for piece in split_tagging(r.example)]


def read(*paths: Path) -> Records:
    return [record for path in paths for record in read_taggings(path, Report())]


def read_corpora(root: Path) -> tuple[dict[str, Records], dict[str, Records]]:
    """The training part and the test part of each corpus."""
    cnerta = read(root / "cnerta/valid.json")
    split_at = max(len(cnerta) - CNERTA_TEST_LINES, len(cnerta) // 2)
    pku = read_word_tags(read_lines(root / "pku_199801/199801.txt"), Report(), nested=True)
    train = {
        "msra": read(root / "msra/msra_train_bio.txt"),
        "uner": read(root / "uner_gsdsimp/zh_gsdsimp-ud-train.iob2"),
        "cnerta": cnerta[:split_at],
        "aishell": read(*sorted(root.glob("aishell_ner/*.txt"))),
        "weibo": read(root / "weibo/weiboNER_2nd_conll.train"),
        "cluener": read(root / "cluener/train.json"),
        "resume": read(root / "resume/train.char.bmes", root / "resume/dev.char.bmes"),
        "pku": list(pku),
    }
    test = {
        "msra": read(root / "msra/msra_test_bio.txt"),
        "uner": read(root / "uner_gsdsimp/zh_gsdsimp-ud-dev.iob2"),
        "cnerta": cnerta[split_at:],
        "weibo": read(root / "weibo/weiboNER_2nd_conll.dev"),
        "cluener": read(root / "cluener/dev.json"),
        "resume": read(root / "resume/test.char.bmes"),
    }
    return {name: in_pieces(records) for name, records in train.items()}, test


def cut_validation(train: dict[str, Records]) -> dict[str, Records]:
    # The same sentences as in entities_msra.sh, so that its model has not seen them either.
    _, first = holdout.cut(
        train["msra"] + train["uner"], size(400, train["msra"]), random.Random(1)
    )
    valid = {"msra": [record for record in first if "msra" in Path(record.line.file).name]}
    for name, wanted in VALID_SIZES.items():
        _, valid[name] = holdout.cut(train[name], size(wanted, train[name]), random.Random(1))
    return valid


def size(wanted: int, records: Records) -> int:
    return min(wanted, len(records) // 8)


def texts_of(corpora: Iterable[Records]) -> list[str]:
    return [record.example.text for records in corpora for record in records]


def converted(name: str, records: Records) -> list[Tagging]:
    return [CONVENTIONS[name].apply(record.example) for record in records]


def main(data: Path, out: Path) -> None:
    train, test = read_corpora(data / "entities")
    valid = cut_validation(train)
    texts = texts_of([*test.values(), *valid.values()])
    held_out = HeldOut(texts)
    # The two corpora of read news share sentences, which only cnerta marks in depth.
    in_cnerta = set(texts_of([train["cnerta"]]))
    train["aishell"] = [r for r in train["aishell"] if r.example.text not in in_cnerta]
    random.Random(1).shuffle(train["pku"])
    del train["pku"][PKU_SENTENCES:]

    for name, records in train.items():
        unseen = [record for record in records if record.example.text not in held_out]
        taggings = converted(name, unseen)
        if CONVENTIONS[name].unmarked != "O":  # Only its entities have much to teach.
            taggings = [tagging for tagging in taggings if certain(tagging.entities)]
        write(out / "train" / f"{name}.jsonl", taggings)
        print(f"{name}: {len(taggings):,} sentences; {len(records) - len(unseen):,} held out")
    for name, records in valid.items():
        write(out / "valid" / f"{name}.jsonl", converted(name, records))
    for name in ("cnerta", "weibo"):
        taggings = converted(name, test[name])
        gold = [Tagging(each.text, tuple(certain(each.entities))) for each in taggings]
        write(out / "test" / f"{name}.jsonl", gold)
    (out / "held_out.txt").write_text("\n".join(texts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
