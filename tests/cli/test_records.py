"""The formats of `tag` for a pipeline."""

import csv
import io
import json
import random

import pytest
import yaml

from chinese_nlp_plugin import Tagger
from chinese_nlp_plugin.documents.records import read_records
from chinese_nlp_plugin.documents.table import FORMATS
from chinese_nlp_plugin.files.lines import MAX_LINE, Line
from tests import toy
from tests.documents.word_files import docx, paragraph


@pytest.fixture
def tag(cli, wild_tagger, tmp_path):
    names = toy.write(tmp_path / "names.tsv", "上海\tCITY\n=北京\tCITY\n")
    return lambda *more, **how: cli(
        "tag", "--model", wild_tagger, "--dictionary", names, *more, **how
    )


def objects(run):
    return list(map(json.loads, run.out.splitlines()))


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows([rows[0], *map(dict.values, rows)])
    return text.getvalue()


WRITERS = {
    "jsonl": lambda rows: "".join(json.dumps(row) + "\n" for row in rows),
    "json": json.dumps,
    "csv": as_csv,
    "yaml": lambda rows: yaml.safe_dump(rows, allow_unicode=True),
}


@pytest.mark.parametrize("kind", WRITERS)
def test_a_record_has_its_id_and_the_text_that_was_stored(cli, wild_tagger, tmp_path, kind):
    rng = random.Random(0)
    texts = ["".join(rng.choices('李明上海𠮷 a,"\\\n\t', k=number)) for number in range(20)]
    rows = [{"id": f"0{number}", "body": text} for number, text in enumerate(texts)]
    path = toy.write(tmp_path / f"a.{kind}", WRITERS[kind](rows))
    options = "--format", "records", "--field", "body", "--keep", "id"
    records = objects(cli("tag", path, "--model", wild_tagger, *options))
    assert [{"id": each["id"], each["field"]: each["text"]} for each in records] == rows
    assert [each["row"] - (kind == "csv") for each in records] == list(range(1, 21))
    entities = [(each["text"], entity) for each in records for entity in each["entities"]]
    assert entities and all(text[e["start"] : e["end"]] == e["text"] for text, e in entities)
    alone = [each for each in records if "\n" not in each["text"]]
    expected = Tagger.load(wild_tagger).tag_many([each["text"] for each in alone])
    assert [[e["text"] for e in each["entities"]] for each in alone] == [
        [entity.text for entity in tagging.entities] for tagging in expected
    ]


@pytest.mark.parametrize("kind", ["json", "jsonl"])
def test_a_line_of_data_may_be_longer_than_one_of_plain_text(tag, tmp_path, kind):
    path = toy.write(tmp_path / f"a.{kind}", json.dumps({"image": "x" * MAX_LINE, "t": "上海"}))
    assert [each["text"] for each in objects(tag(path, "--format", "records"))] == ["上海"]


def test_kept_values_keep_their_type(tag):
    line = json.dumps({"user": {"id": "u"}, "id": 7, "tags": [1, None], "t": "上海", "n": "x"})
    keep = "--keep", "id", "--keep", "tags", "--keep", "user.id"
    run = tag("--input-format", "jsonl", "--format", "records", *keep, stdin=line.encode())
    (record,) = objects(run)
    assert (record["id"], record["tags"], record["user.id"]) == (7, [1, None], "u")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.jsonl", '{"t": "甲"}\n{"t": "坏\n{"t": "乙"}\n'.encode()),
        ("a.jsonl", '{"t": "甲"}\n{"t": "\\ud800"}\n{"t": "乙"}\n'.encode()),
        ("a.jsonl", '{"t": "甲"}\n{"t": "?"}\n{"t": "乙"}\n'.encode().replace(b"?", b"\xff")),
        ("a.csv", '1,甲\n2,"坏\n3,乙\n'.encode()),
    ],
)
def test_a_bad_record_is_named_and_stops_nothing(tag, tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    run = tag(tmp_path / name, "--format", "records", status=2)
    assert [(each["row"], each["text"]) for each in objects(run)] == [(1, "甲"), (3, "乙")]
    assert f"{name}:2: " in run.err


def test_a_field_is_not_called_missing_if_its_row_is_bad(tag, tmp_path):
    path = toy.write(tmp_path / "a.jsonl", '{"t": "甲",\n')
    assert "not valid JSON" in tag(path, "--format", "records", "--field", "t", status=2).err


def test_an_empty_row_gives_no_record_but_an_empty_value_does(tag, tmp_path):
    path = toy.write(tmp_path / "a.csv", "id,t\n,\n1,\n")
    assert [each["row"] for each in objects(tag(path, "--format", "records", "--field", "t"))] == [
        3
    ]


@pytest.mark.parametrize(("kind", "line"), [("jsonl", '["上海"]'), ("csv", "1,上海")])
def test_rows_are_read_as_they_come(kind, line):
    lines = (Line("a", number, line, "\n") for number in range(1, 10_000))
    assert next(read_records("a", FORMATS[kind], lines, [], []))[0].source == "上海"
    assert next(lines).number < 1000


def test_a_document_is_one_record(tag, tmp_path):
    source = "# 上海\r\n\r\n    上海\r\n\r\n在**上**海\r\n"
    word = tmp_path / "a.docx"
    word.write_bytes(docx(paragraph("甲") + paragraph("上", "海")))
    paths = (
        toy.write(tmp_path / "a.md", source),
        toy.write(tmp_path / "a.txt", "上海\n" * 300),
        word,
    )
    records = objects(tag(*paths, "--format", "records"))
    assert [each["text"] for each in records] == [source, "上海\n" * 300, "甲\n上海"]
    cities = [
        [each["text"][e["start"] : e["end"]] for e in each["entities"] if e["label"] == "CITY"]
        for each in records
    ]
    assert cities == [["上海", "上**海"], ["上海"] * 300, ["上海"]]


def test_the_index_counts_each_name_and_keeps_it_text(tag, tmp_path):
    text = toy.write(tmp_path / "a.txt", "\n=北京\n上海\n")
    data = toy.write(tmp_path / "a.csv", "id,body\n1,上海\n")
    tag(data, text, "--format", "index", "--out", tmp_path / "names.csv")
    assert list(csv.reader(io.StringIO((tmp_path / "names.csv").read_text("utf-8")))) == [
        ['\ufeff"name"', "label", "count", "aliases", "first_place"],
        ["上海", "CITY", "2", "", f"{data} row 2 body"],
        ["'=北京", "CITY", "1", "", f"{text}:2:1"],
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--keep", "id"], "--keep needs --format records"),
        (["--format", "records", "--keep", "text"], "a field of its own"),
        (["--format", "records", "--field", "bdy"], "no field 'bdy'; it has 'id', 'body'"),
        (["--out", "a.csv"], "would replace this input"),
        (["--out", "b.docx"], "text file"),
    ],
)
def test_options_that_cannot_work_are_refused(tag, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    toy.write(tmp_path / "a.csv", "id,body\n1,上海\n")
    assert message in tag("a.csv", *options, status=2).err
