import json
import re

from chinese_nlp_plugin.corpora.formats.entities import read_taggings
from chinese_nlp_plugin.corpora.records import Report
from tests import toy

DOCUMENT = "李明 在\t上海😀学习\r\n王芳在成都看电影。"


def test_all_formats_tell_of_the_same_entities(cli, wild_tagger, tmp_path):
    def tag(form):
        return cli("tag", "--model", wild_tagger, "--format", form, stdin=DOCUMENT.encode()).out

    objects = list(map(json.loads, tag("jsonl").splitlines()))
    expected = [(e["text"], e["label"]) for o in objects for e in o["entities"]]
    assert expected

    assert re.findall(r"\[(.*?)/(\w+)\]", tag("text")) == expected
    assert re.sub(r"\[|/\w+\]", "", tag("text")) == DOCUMENT
    marks = re.findall(r'data-note="(\w+) \d+%">(.*?)</mark>', tag("html"))
    assert [(text, label) for label, text in marks] == expected
    records = read_taggings(toy.write(tmp_path / "conll", tag("conll")), Report())
    assert [record.example.text for record in records] == DOCUMENT.splitlines()
    assert [(e.text, e.label) for r in records for e in r.example.entities] == expected
