"""Toy entity corpora, lexicons and prose, laid out like the real ones."""

from tests import toy
from tests.toy_corpora import with_school, word_tags

TAGGINGS = toy.taggings(200)
TEST = TAGGINGS[:4]
GENRES = ("tech_manual", "news_daily", "law_cases", "finance_news", "fiction_tales")


def write_data(root):
    """Each training file also has the test sentences, which must not be trained on."""

    def part(number):
        return TAGGINGS[4 + 20 * number :][:20] + TEST

    def weibo(taggings):
        return toy.bio(taggings).replace("\t", "0\t").replace("LOC", "GPE.NAM")

    clean = "".join(f"{tagging.text}公司\n" for tagging in part(8))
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
