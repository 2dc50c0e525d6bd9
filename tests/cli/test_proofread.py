"""``proofread`` on small projects. Its findings come from rules and from punctuation."""

import json
import re
from pathlib import Path
from unittest import mock

import pytest
import yaml

from chinese_nlp_plugin.cli.main import build_parser
from chinese_nlp_plugin.documents.opening import choose_format
from chinese_nlp_plugin.proofreading.pipeline import Pipeline
from chinese_nlp_plugin.results import Edit
from chinese_nlp_plugin.runtimes.onnx.runtime import OnnxCorrector
from chinese_nlp_plugin.text.editing import apply_edits
from tests.cli.projects import CONFIG, write, write_word
from tests.commands import ROOT
from tests.documents.word_files import unzipped


@pytest.fixture
def batches(monkeypatch):
    """The number of windows in each batch that the corrector's network is given."""
    seen = []

    def spy(self, tokens, real=OnnxCorrector.encode):
        seen.append(len(tokens))
        return real(self, tokens)

    monkeypatch.setattr(OnnxCorrector, "encode", spy)
    return seen


def test_a_folder_is_listed_written_and_then_clean(proofread):
    write("docs/a.md", "前一句。这个**问**提,很好。后一句。`问提`\n")
    write("b.txt", "这一行写得比较长，所以折到了下一行，因为有个问\n提。\n")
    write("drafts/c.md", "问提\n")
    write("logo.png", "问提")
    found = proofread(".", status=1)
    assert found.places == ["b.txt:2:1", "docs/a.md:1:9", "docs/a.md:1:13"]
    assert "问提 -> 问题 (1.00)  这个[-问提-]{+问题+},很好。  自定规则：" in found.out
    assert found.err.startswith(
        "3 edits and 0 suspects in 2 of 2 files. That is 731.7 in 10,000 characters, with 41 read. "
        "Passed over 1 file of other kinds. Chinese characters not read: 2 in code or markup.\n"
    )

    assert "(3 written)" in proofread(".", "docs", "docs/a.md", "--write", "--unsafe", status=0).err
    assert Path("docs/a.md").read_text() == "前一句。这个**问**题，很好。后一句。`问提`\n"
    assert Path("b.txt").read_text().endswith("问\n题。\n")
    assert proofread(".", status=0).out == ""


def test_files_that_fail_are_named_and_the_rest_are_checked(proofread):
    for name, text in {
        "a.docx": "no zip",
        "b.txt": "".join(map(chr, range(32))) * 9,
        "c.md": "问提",
        "d.doc": "",
    }.items():
        write(name, text)
    result = proofread("missing.md", ".", status=2)
    assert result.places == ["c.md:1:1"]
    named = re.findall(r"(?m)^chinese-nlp: (.*?):", result.err)
    assert named == ["d.doc", "missing.md", "a.docx", "b.txt"]
    assert "3 files failed." in result.err


def test_each_file_has_the_nearest_config_and_flags_win(proofread):
    for name in ("a.md", "inner/a.md"):
        write(name, "问提,因该解决。\n")
    write("inner/.chinese-nlp.toml", 'checks = "names"\nrules = {"因该" = "应该"}\n')
    assert proofread(".", status=1).places == ["a.md:1:1", "a.md:1:3", "inner/a.md:1:4"]
    fixed = proofread(".", "--config", "inner/.chinese-nlp.toml", status=1)
    assert fixed.places == ["a.md:1:4", "inner/a.md:1:4"]
    flags = "--checks", "names", "--rules", write("rules", "问提 提问\n")
    (line,) = proofread("a.md", *flags, status=1).out.splitlines()
    assert "问提 -> 提问" in line
    assert proofread("inner", "--protect", write("words", "因该\n"), status=0).out == ""


def test_a_bad_config_stops_the_run(proofread):
    write(".chinese-nlp.toml", "\nmin-confidence = 80\n")
    result = proofread(write("a.md", "问提"), "--format", "sarif", status=2)
    assert ".chinese-nlp.toml:2: min-confidence: expected a number from 0 to 1" in result.err
    assert result.out == ""


def test_text_and_stdin_take_the_config_of_the_working_folder(proofread):
    assert proofread("--text", "问提", status=1).places == ["<text>:1:1"]
    assert proofread(stdin="\n问提", status=1).places == ["<stdin>:2:1"]


def test_small_files_share_a_batch_and_each_window_is_read_once(proofread, batches):
    write(".chinese-nlp.toml", "min-confidence = 0\n")
    for number in range(20):
        write(f"{number:02}.md", f"第{number}个学生。\n\n在上海{number}天。\n\n学习\n")
    first = proofread(".", "--format", "jsonl", status=1)
    assert proofread(".", "--format", "jsonl", status=1).out == first.out
    assert batches == [41]

    write("07.md", "第7个学生。\n\n明天学习。\n")
    proofread(".", status=1)
    write(".chinese-nlp.toml", 'protect = ["学生"]\nmin-confidence = 0.001\nchecks = "spelling"')
    proofread(".", status=1)
    assert batches == [41, 1]
    proofread(".", "--no-cache", status=1)
    assert batches == [41, 1, 41]


def test_out_is_a_corrected_copy_or_with_a_format_the_report(proofread):
    write_word("a.docx", "很好。", "这个问提")
    original = Path("a.docx").read_bytes()
    assert proofread("a.docx", "--out", "b.docx", status=0).places == ["a.docx:2:3"]
    assert "<w:delText" in unzipped(Path("b.docx").read_bytes())["word/document.xml"].decode()
    assert proofread("b.docx", status=0).out == ""
    for _ in range(2):  # The first report is not read for the second.
        result = proofread(".", "--format", "html", "--out", "report.html", status=1)
        assert (result.out, result.err.split(".")[0]) == (
            "",
            "1 edit and 0 suspects in 1 of 2 files",
        )
    assert "<h2>a.docx</h2>" in Path("report.html").read_text()
    objects = proofread("a.docx", "--format", "jsonl", status=1).out.splitlines()
    assert [json.loads(each)["corrected"] for each in objects] == ["很好。", "这个问题"]
    assert "a patch cannot change a docx file" in proofread(".", "--format=patch", status=2).err
    assert Path("a.docx").read_bytes() == original


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (". --out b.md", "needs one file"),
        ("a.md --out b.docx", "give it the same extension"),
        ("a.md --out b.md --write", "not both"),
        ("a.md --out a.md --format html", "would replace this input"),
        ("a.md --out .", "this is a folder"),
        ("a.md --config none.toml", "none.toml: No such file"),
        ("--format patch", "needs files"),
    ],
)
def test_bad_usage_gets_one_line(proofread, arguments, message):
    path = write("a.md", "问提")
    (line,) = proofread(*arguments.split(), status=2).err.splitlines()
    assert message in line
    assert path.read_text() == "问提"


def test_a_file_that_is_saved_meanwhile_is_not_overwritten(proofread, monkeypatch):
    def saving(self, texts, contexts, real=Pipeline.correct):
        write("a.md", "新的问提")
        return real(self, texts, contexts)

    monkeypatch.setattr(Pipeline, "correct", saving)
    result = proofread(write("a.md", "问提"), write("b.md", "问提"), "--write", status=2)
    assert "a.md: not rewritten: it changed" in result.err
    assert (Path("a.md").read_text(), Path("b.md").read_text()) == ("新的问提", "问题")


def test_ask_offers_alternatives_and_protects_a_word_for_good(proofread, monkeypatch):
    def guess(self, texts, contexts):
        for text in texts:
            places = [match.start() for match in re.finditer("呗", text)]
            yield apply_edits(
                text, [Edit(at, at + 1, "呗", "费", 0.9, "spelling", ("贝",)) for at in places]
            )

    monkeypatch.setattr(Pipeline, "correct", guess)
    write("a.md", "宝呗，浪呗，花呗，借呗\n")
    write("b.md", "还是花呗\n")
    result = proofread(".", "--write", "--ask", stdin="2\ny\np\np 无关\np 借呗\n", status=0)
    assert "[y]es, [n]o, [2] 贝, [p]rotect 花呗" in result.err
    assert result.err.count("type a word that covers this edit") == 1
    assert (Path("a.md").read_text(), Path("b.md").read_text()) == (
        "宝贝，浪费，花呗，借呗\n",
        "还是花呗\n",
    )
    config = Path(".chinese-nlp.toml").read_text()
    assert config.startswith("# Ours.")
    assert re.findall(r'"(.呗)"', config) == ["花呗", "借呗"]
    proofread("b.md", "--write", "--ask", stdin="n\n", status=1)


def test_the_hook_reads_only_the_comments_of_yaml_unless_it_is_included(proofread):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    flags = hook["entry"].split()[2:]
    path, data = write("a.yaml", "# 问提\na: 问提\n"), write("b.json", '["问提"]')
    assert "1 data file" in proofread(*flags, path, data, "--write", status=0).err
    assert (path.read_text(), data.read_text()) == ("# 问题\na: 问提\n", '["问提"]')
    write(".chinese-nlp.toml", 'include = ["*.yaml"]\n' + CONFIG)
    assert proofread(*flags, path, status=1).places == ["a.yaml:2:4"]


def test_a_yaml_template_fails_if_named_and_has_its_comments_read_if_found(proofread):
    template = "# {}\n{{{{- if .Values.on }}}}\na: 问提\n{{{{- end }}}}\n".format
    path = write("chart.yaml", template("问提"))
    assert "chart.yaml:2: not valid YAML" in proofread(path, "--write", status=2).err
    proofread(".", "--write", status=0)
    assert path.read_text() == template("问题")


def test_the_network_is_loaded_only_for_a_file_whose_checks_need_it(proofread, monkeypatch):
    load = mock.Mock(side_effect=OSError("the network was asked for"))
    monkeypatch.setattr("chinese_nlp_plugin.corrector.load_runtime", load)
    path = write("a.md", "今天很冷,多穿衣服。")
    assert proofread(path, status=1).places == ["a.md:1:5"]
    write(".chinese-nlp.toml", "")
    assert proofread(path, "--checks=punctuation", status=1).places == ["a.md:1:5"]
    assert "the network was asked for" in proofread(path, status=2).err
    write(".chinese-nlp.toml", 'checks = "slips"')
    assert ".chinese-nlp.toml: the check slips needs" in proofread(path, status=2).err


def test_wildcards_are_expanded_where_no_shell_has_done_it(proofread):
    for name in ("a.md", "[b].md", "~$a.md", "c.txt", "d/e/f.md"):
        write(name, "问提")
    assert proofread("*.md", status=1).places == ["[b].md:1:1", "a.md:1:1"]
    assert proofread("d/**/?.md", "[b]*", status=1).places == ["d/e/f.md:1:1", "[b].md:1:1"]
    assert "*.tex: no file matches" in proofread("*.tex", status=2).err


def test_the_hook_runs_proofread_on_files_of_known_formats():
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    program, *arguments = hook["entry"].split()
    assert (program, build_parser().parse_args([*arguments, "a.md"]).files) == (
        "chinese-nlp",
        ["a.md"],
    )
    for name in (
        "a.md",
        "b/a.TEX",
        "a.html",
        "a.txt",
        "a.srt",
        "a.ass",
        "a.json",
        "a.csv",
        "a.md.orig",
    ):
        format = choose_format(name)
        assert bool(re.search(hook["files"], name)) == (format.is_writable and not format.is_data)
