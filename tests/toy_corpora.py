"""Toy corpora that are laid out like the real ones."""

import json
from dataclasses import asdict
from itertools import cycle

from chinese_nlp_plugin.decoding.tags import to_tags
from chinese_nlp_plugin.results import Entity, Tagging
from chinese_nlp_plugin.text.differences import Pair
from tests import toy

PAIRS, TAGGINGS = toy.pairs(200), toy.taggings(120)
SLIPS = [Pair(t.text.replace("在", "在在"), t.text) for t in toy.taggings(35, seed=1)]


def sgml(pairs):
    return "".join(
        f"<SENTENCE>\n<TEXT>{p.text}</TEXT>\n<MISTAKE>\n<LOCATION>1</LOCATION>\n"
        f"<WRONG>{p.text}</WRONG>\n<CORRECTION>{p.corrected}</CORRECTION>\n</MISTAKE>\n</SENTENCE>\n"
        for p in pairs
    )


def with_school(tagging):
    """The sentence, with its place turned into a school that has the place inside it."""
    *people, place = tagging.entities
    school = Entity(place.start, place.end + 2, place.text + "大学", "ORG")
    text = tagging.text.replace(place.text, school.text)
    return Tagging(text, (*people, school, place))


def word_tags(number, tagging):
    tags = {"O": "v", "PER": "nr", "LOC": "ns"}
    words = (
        f"{c}/{tags[tag[2:] or tag]}" for c, tag in zip(tagging.text, to_tags(tagging), strict=True)
    )
    return f"19980101-01-{number:03}-001/m  {'  '.join(words)}\r\n"


def typos(pairs):
    """Of these two projects, the first is held out."""
    projects = cycle(["a/book", "b/book"])
    return "".join(json.dumps(asdict(pair) | {"project": next(projects)}) + "\n" for pair in pairs)


def write(root):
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
        "prose/news_xinhua.txt": clean * 9,  # More lines than are held out.
        "slips/midu_final.train.tsv": toy.tsv(SLIPS[:30]),
        "slips/midu_preliminary.dev.tsv": toy.tsv(SLIPS[30:35]),
        "slips/findoc_v1.test.tsv": toy.tsv(PAIRS[15:20]),
        "typos/train.jsonl": typos(PAIRS[130:150]),
        **{f"typos/{name}.jsonl": typos(PAIRS[10:15]) for name in ("unsure", "valid", "test")},
        **{f"typos/projects/train/{name}+book.txt": clean for name in "ab"},
        "lexicons/thuocl/THUOCL_IT.txt": "电影\t3\n",
        "lexicons/idioms/idioms_50k.txt": "学习数学\n",
        "lexicons/rime_pinyin_simp/words.yaml": "英语\tying yu\t1\n",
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
