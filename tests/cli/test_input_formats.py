"""Which files the commands read, as what, and which they refuse to write. The models are tables."""

import io
import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pptx
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from chinese_nlp_plugin.cli import correcting
from chinese_nlp_plugin.cli.main import build_parser
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.tagger import Tagger
from tests import toy
from tests.documents import pdf_files, test_notebook, test_pdf, test_powerpoint
from tests.servers import fakes

JAPANESE = "これは日本語の文章です。今日はとても良い天気ですね。\n" * 3


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(correcting, "load_pipeline", lambda *_: fakes.pipeline(fakes.TableModel()))
    monkeypatch.setattr(Tagger, "load", lambda *_, **__: fakes.TableTagger())

    def call(command, status=0, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"))
        args = build_parser().parse_args(command.split())
        args.no_cache = True
        actual = args.run(args)
        out, err = capsys.readouterr()
        assert actual == status, err
        return SimpleNamespace(out=out, err=err)

    return call


def write(name, text):
    return toy.write(Path(name), text)


def objects(result):
    return [json.loads(line) for line in result.out.splitlines()]


@pytest.mark.parametrize("name", ["a.adoc", "Makefile"])
def test_a_file_with_no_reader_is_reported_on_and_never_changed(run, name):
    path = write(name, "问提\n")
    assert run(f"proofread {name}", status=1).out.startswith(f"{name}:1:2: 提 -> 题")
    assert run(f"correct {name}").out == "问题\n"
    for options in ("--write", "--write --ask", "--format patch"):
        result = run(f"proofread {name} {options}", status=2, stdin="y\n")
        assert "--input-format text" in result.err
        assert "Apply?" not in result.err
        assert (name in result.out) == ("patch" not in options)
    for command in (f"proofread {name} --out b.txt", f"correct {name} --write"):
        with pytest.raises(InputError, match="--input-format text"):
            run(command)
    sarif = run(f"proofread {name} --format sarif", status=1).out
    assert "fixes" not in json.loads(sarif)["runs"][0]["results"][0]
    assert "--input-format text" in sarif
    assert (path.read_text(), Path("b.txt").exists()) == ("问提\n", False)

    run(f"proofread {name} --write --input-format text")
    assert path.read_text() == "问题\n"


def test_the_input_format_holds_for_files_stdin_and_text(run):
    source, expected = '{"问提":"问提"}', '{"问提":"问题"}'
    assert run("correct --input-format json", stdin=source).out == expected
    assert run(f"correct --input-format json --text {source}").out == expected + "\n"
    path = write("a.txt", source)
    run("proofread a.txt --input-format json --out b.txt")
    assert (path.read_text(), Path("b.txt").read_text()) == (source, expected)
    assert "fixes" in run("proofread --format sarif", stdin="问提", status=1).out
    assert "docx is not text" in run("proofread --input-format docx --text 问提", status=2).err
    with pytest.raises(InputError, match="--field needs a data file"):
        run("proofread a.txt --field a")


def test_data_files_are_read_only_when_named_or_included(run):
    sources = {"a.csv": "文\n问提\n", "l/b.json": '["问提"]', "c.yaml": "# 问提\na: 问提\n"}
    paths = [write(name, source) for name, source in sources.items()]
    assert "Passed over 2 data files" in run("proofread . --write").err
    assert [path.read_text().count("问提") for path in paths] == [1, 1, 1]
    write(".chinese-nlp.toml", 'include = ["l/", "*.yaml"]')
    run("proofread . --write")
    assert [path.read_text().count("问提") for path in paths] == [1, 0, 0]
    run("proofread . a.csv --write")
    assert paths[0].read_text() == "文\n问题\n"
    other = write("l/d.adoc", "问提")
    assert "1 file of other kinds" in run("proofread l --write").err
    run("proofread l --write --input-format text")
    assert other.read_text() == "问题"


def test_jsonl_says_which_row_and_field(run):
    write("a.csv", '名,文\n李明,"好\n在上海有问提"\n')
    found = [
        (line["line"], each["row"], each["field"], line["text"][each["start"] : each["end"]])
        for line in objects(run("tag a.csv --format jsonl"))
        for each in line["entities"]
    ]
    assert found == [(2, 2, "名", "李明"), (3, 2, "文", "上海")]
    (edit,) = objects(run("proofread a.csv --format jsonl --field 文", status=1))[2]["edits"]
    assert (edit["row"], edit["field"], edit["replacement"]) == (2, "文", "题")

    write("b.jsonl", json.dumps({"user": {"name": "李明"}, "city": "上海"}))
    (entity,) = objects(run("tag b.jsonl --format jsonl --field user"))[0]["entities"]
    assert (entity["name"], entity["row"], entity["field"]) == ("李明", 1, "user.name")
    assert run("tag b.jsonl --field city").out == '{"user": {"name": "李明"}, "city": "[上海/LOC]"}'


def test_tag_walks_folders_and_goes_on_after_a_bad_file(run):
    write(".chinese-nlp.toml", 'include = ["*.json"]\nexclude = ["old.md"]')
    for name, text in {"a.json": "{", "b.md": "李明\n", "c.txt": "上海\n", "d.csv": ""}.items():
        write(f"docs/{name}", text)
    write("docs/old.md", "李明`李明`\n")
    result = run("tag docs docs/old.md", status=2)
    assert result.out == "[李明/PER]\n[上海/LOC]\n[李明/PER]`李明`\n"
    assert "a.json:1: not valid JSON" in result.err
    assert "Passed over 1 data file" in result.err


@pytest.mark.parametrize(
    "command", ["proofread . --write", "tag .", "tag a.txt", "proofread a.txt"]
)
def test_a_file_in_another_language_is_named_and_fails_only_if_it_was_asked_for(run, command):
    Path("a.txt").write_bytes(JAPANESE.encode("shift_jis"))
    assert "a.txt" in run(command, status=2 if "a.txt" in command else 0).err
    assert Path("a.txt").read_bytes() == JAPANESE.encode("shift_jis")


@pytest.mark.parametrize("command", ["proofread", "correct"])
def test_warnings_are_printed_once_with_their_lines(run, command):
    filler = "好。\n" * 300
    lines = [filler, "chinese-nlp: off\n", filler, "chinese-nlp: on\n", "chinese-nlp: ignore\n"]
    write("a.txt", "".join([*lines, "chinese-nlp: off\n", filler]))
    told = [line.split()[1] for line in run(f"{command} a.txt").err.splitlines() if "a.txt" in line]
    assert told == ["a.txt:603:", "a.txt:604:"]


@pytest.fixture
def divided_files(run):
    """A notebook, a deck and a PDF, each with a name and a typo in its second division."""
    deck = pptx.Presentation()
    for text in ("好", "李明有问提"):
        deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = text
    notebook = test_notebook.saved(new_code_cell("a"), new_markdown_cell("李明有问提"))
    contents = {
        "a.ipynb": notebook.encode(),
        "a.pptx": test_powerpoint.saved(deck),
        "a.pdf": pdf_files.pdf(pdf_files.line("好", 0), pdf_files.line("李明有问提", 0)),
    }
    for name, data in contents.items():
        Path(name).write_bytes(data)
    return contents


def found_in(result, kind):
    return [each for record in objects(result) for each in record[kind]]


@pytest.mark.parametrize(
    ("name", "unit"), [("a.ipynb", "cell"), ("a.pptx", "slide"), ("a.pdf", "page")]
)
def test_every_report_names_the_division(run, divided_files, name, unit):
    for format in ("diff", "csv", "html", "sarif", "github"):
        assert f"{unit} 2" in run(f"proofread {name} --language en --format {format}", 1).out
    (edit,) = found_in(run(f"proofread {name} --format jsonl", 1), "edits")
    (entity,) = found_in(run(f"tag {name} --format jsonl"), "entities")
    assert (edit[unit], entity[unit]) == (2, 2)


def test_slides_and_pdfs_are_written_only_to_copies(run, divided_files):
    assert run("proofread . --write --unsafe", 1).out.count("提 -> 题") == 3
    assert [name for name, data in divided_files.items() if Path(name).read_bytes() != data] == [
        "a.ipynb"
    ]
    assert "--out" in run("proofread a.pptx --write", 2).err
    assert "1 edit (1 written)" in run("proofread a.pptx --out b.pptx").err
    assert "1 edit (1 marked)" in run("proofread a.pdf --out b.pdf").err
    assert test_powerpoint.texts(Path("b.pptx").read_bytes()) == ["好", "李明有问题"]
    assert [page for page, _, _ in test_pdf.highlights(Path("b.pdf").read_bytes())] == [2]
