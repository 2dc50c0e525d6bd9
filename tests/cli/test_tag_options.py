"""``tag`` with aliases and values. A dictionary makes the names certain, whatever the model is."""

import csv
import json

import pytest

from tests import toy

FIRM = "星河科技有限公司"
DEFINITION = f"{FIRM}（以下简称“云雀网”）"


@pytest.fixture
def tag(cli, wild_tagger, tmp_path):
    names = toy.write(tmp_path / "names.tsv", f"{FIRM}\tFIRM\n")

    def run(files, format, labels="FIRM"):
        paths = [toy.write(tmp_path / name, text) for name, text in files.items()]
        options = "--model", wild_tagger, "--dictionary", names, "--labels", labels
        return cli("tag", *paths, *options, "--format", format).out.splitlines()

    return run


def values(lines):
    return [[entity["value"] for entity in json.loads(line)["entities"]] for line in lines]


def test_an_alias_holds_to_the_end_of_a_long_file_and_not_in_the_next(tag):
    files = {"a.txt": DEFINITION + "\n" * 600 + "云雀网违约\n", "b.txt": "云雀网违约\n"}
    assert values(tag(files, "jsonl"))[-2:] == [[FIRM], []]
    assert values(tag(files, "records")) == [[None, FIRM, FIRM], []]


@pytest.mark.parametrize("format", ["jsonl", "records"])
def test_each_value_of_a_data_file_has_its_own_aliases(tag, format):
    rows = [{"t": f"{DEFINITION}。\n\n云雀网违约"}, {"t": "云雀网违约"}]
    text = "".join(json.dumps(row) + "\n" for row in rows)
    assert values(tag({"a.jsonl": text}, format)) == [[None, FIRM, FIRM], []]


def test_the_index_joins_aliases_and_the_forms_of_a_value(tag):
    text = f"{DEFINITION}欠5万元。\n\n云雀网还了伍万元整。\n"
    _, *rows = csv.reader(tag({"a.md": text}, "index", "FIRM,MONEY"))
    assert [row[:4] for row in rows] == [
        [FIRM, "FIRM", "3", "云雀网"],
        ["50000 CNY", "MONEY", "2", "5万元|伍万元整"],
    ]


def test_min_confidence_leaves_out_the_less_probable_names(cli, wild_tagger):
    def confidences(*options):
        how = "--model", wild_tagger, "--format", "jsonl", "--thorough", *options
        tagging = json.loads(cli("tag", "--text", "李明在上海的学校学习", *how).out)
        return sorted(entity["confidence"] for entity in tagging["entities"])

    every = confidences()
    assert (
        confidences("--min-confidence", every[-1]) == [p for p in every if p == every[-1]] != every
    )
