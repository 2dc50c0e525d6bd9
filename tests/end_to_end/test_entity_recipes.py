"""The recipes that use every entity corpus, on toy corpora that are laid out like the real ones."""

import json
import sys

import pytest

from chinese_nlp_plugin import Tagger
from chinese_nlp_plugin.storage import model_folder
from tests import toy
from tests.commands import ROOT, run
from tests.toy_corpora import with_school, word_tags

TAGGINGS = toy.taggings(200)
TEST = TAGGINGS[:4]
GENRES = ("tech_manual", "news_daily", "local_press", "encyclopaedia_short")


def write_data(root):
    """Each training file also has the test sentences, which must not be trained on."""

    def part(number):
        return TAGGINGS[4 + 20 * number :][:20] + TEST

    def weibo(taggings):
        return toy.bio(taggings).replace("\t", "0\t").replace("LOC", "GPE.NAM")

    clean = "".join(f"{tagging.text}\n" for tagging in part(8))
    files = {
        "msra/msra_train_bio.txt": toy.bio(part(0)),
        "msra/msra_test_bio.txt": toy.bio(TEST),
        "uner_gsdsimp/zh_gsdsimp-ud-train.iob2": toy.bio(part(1)),
        "uner_gsdsimp/zh_gsdsimp-ud-dev.iob2": toy.bio(TEST),
        "cnerta/valid.json": toy.jsonl(map(with_school, TAGGINGS[150:])),
        "aishell_ner/dev.txt": "".join(f"A1S1W1 {t.text}\n" for t in part(2)),
        "weibo/weiboNER_2nd_conll.train": weibo(part(3)),
        "weibo/weiboNER_2nd_conll.dev": weibo(TEST),
        "cluener/train.json": toy.jsonl(part(4)).replace("PER", "name").replace("LOC", "address"),
        "cluener/dev.json": toy.jsonl(TEST),
        "resume/train.char.bmes": toy.bio(part(5)).replace("PER", "NAME"),
        "resume/dev.char.bmes": toy.bio(part(6)).replace("PER", "NAME"),
        "resume/test.char.bmes": toy.bio(TEST),
        "pku_199801/199801.txt": "".join(map(word_tags, range(24), part(7))),
        **{f"../prose/{genre}.txt": clean * 20 for genre in GENRES},
        "../lexicons/names/surnames.tsv": "Name\tTF\n陈\t9\n赵\t5\n",
        "../lexicons/divisions/provinces.csv": "code,name\n33,浙江省\n",
        "../lexicons/divisions/cities.csv": "code,name\n3301,杭州市\n",
        "../lexicons/divisions/areas.csv": "code,name\n330106,西湖区\n",
        "../lexicons/divisions/streets.csv": "code,name\n330106001,双浦镇\n",
        "../lexicons/thuocl/THUOCL_diming.txt": "成都\t3\n",
        "../lexicons/thuocl/THUOCL_lishimingren.txt": "李白\t3\n",
        "../lexicons/rime_pinyin_simp/pinyin_simp.dict.yaml": "---\n电影\tdian ying\t9\n",
    }
    for name, text in files.items():
        toy.write(root / "entities" / name, text)
    return root


@pytest.fixture(scope="module")
def recipe(tmp_path_factory, quick_path):
    data = write_data(tmp_path_factory.mktemp("data"))
    sizes = {"UPDATES": 1, "SHARDS": 1, "SHARD_CHARACTERS": 300}

    def call(name, model, **variables):
        out = tmp_path_factory.mktemp(name)
        variables = {"PATH": quick_path, "CORPORA": data / "converted", **sizes, **variables}
        run("bash", ROOT / "examples" / f"entities_{name}.sh", data, model, out, **variables)
        for prepared in out.glob("**/train.jsonl"):
            trained_on = prepared.read_text(encoding="utf-8")
            assert not any(tagging.text in trained_on for tagging in TEST)
        return out

    return call


@pytest.fixture(scope="module")
def flat(tmp_path_factory):
    network = toy.tagger()
    tags = [*network.tags, "B-ORG", "I-ORG"]
    network.relabel(model_folder.ModelSpec(**vars(network.spec) | {"target": tags}))
    return toy.save(network.half().float(), tmp_path_factory.mktemp("flat"))


def test_an_inner_level_is_added_and_the_rest_stays_as_it_was(recipe, flat):
    out = recipe("inner", flat, UPDATES=2)
    before, after = (model_folder.open_folder(path).weights() for path in (flat, out / "model"))
    assert all((after[name] == value).all() for name, value in before.items())
    assert Tagger.load(out / "model").can_nest and not Tagger.load(flat).can_nest


def test_the_modern_corpora_and_then_a_small_student(recipe, flat):
    teacher = recipe("modern", flat)
    tiny = "--bigram-buckets 64 --rnn-dim 8"
    student = recipe("small", teacher / "model", STAGES=2, TRAIN_FLAGS=tiny)
    taught = sorted(path.stem for path in (student / "taught").iterdir())
    assert taught == ["0", "1"]
    for out in (teacher, student):
        rows = [line.split()[:2] for line in (out / "test.score").read_text().splitlines()[1:]]
        assert [sentences for _, sentences in rows] == ["4", "4", "25", "4"]
    network = json.loads((student / "model" / "config.json").read_text())["network"]
    assert (network["bert"], network["bigram_buckets"], network["inner_dim"]) == (None, 64, 32)


def test_only_the_lines_that_a_student_doubts_go_to_the_teacher_and_each_once():
    lines = ["今天天气很好。", "他住在北京。", *(f"{name}说的是真的。" for name in "高白夏方常")]
    lines += ["我们去了青石那边。", "小满和大勇来了。", "南门口的老街坊都知道。"]
    doubted = [
        tagging.text
        for tagging in Tagger.load("entities-small").tag_many(lines)
        if min((entity.confidence for entity in tagging.entities), default=1) < 0.7
    ]
    script = ROOT / "examples" / "entities_doubtful.py"
    printed = run(sys.executable, script, "entities-small", stdin="\n".join(lines * 2))
    assert printed.splitlines() == doubted and 0 < len(doubted) < len(lines)
