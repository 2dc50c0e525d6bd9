import json
import re

from chinese_nlp_plugin.corpora.formats.tagged_corpora import read_taggings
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


def test_nested_shows_the_names_of_a_dictionary_inside_each_other(cli, wild_tagger, tmp_path):
    names = toy.write(tmp_path / "names.tsv", "上海大学\tORG\n上海\tLOC\n")
    options = "tag", "--model", wild_tagger, "--text", "上海大学"
    assert cli(*options, "--dictionary", names).out == "[上海大学/ORG]\n"
    assert cli(*options, "--dictionary", names, "--nested").out.startswith("[[上海/LOC]")
    refused = cli(*options, "--nested", "--format", "html", status=2)
    assert ("no inner level" in refused.err, refused.out) == (True, "")


def test_only_the_prose_of_a_document_is_tagged(cli, wild_tagger, tmp_path):
    names = toy.write(tmp_path / "names.tsv", "上海\tLOC\n")
    template = "<!-- chinese-nlp: off -->\n\n# {}\n\n    上海\n".format
    path = toy.write(tmp_path / "a.md", template("上海"))
    out = cli("tag", path, "--model", wild_tagger, "--dictionary", names).out
    assert out == template("[上海/LOC]")
