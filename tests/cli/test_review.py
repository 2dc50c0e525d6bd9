"""What ``proofread`` writes unseen, what fails a run, and reviewing findings in bulk."""

import json
import re
from pathlib import Path
from urllib.parse import quote

import pytest

from chinese_nlp_plugin.proofreading import registry
from chinese_nlp_plugin.proofreading.contract import Check, Finding, Kind, Rule
from chinese_nlp_plugin.wording import Wording
from tests.cli.projects import write, write_word

KIND, WHY = Kind("toy", Wording("玩具", "Toy")), Wording("因为。", "Because.")
SURE = Rule("toy/sure", KIND, WHY, guards=(), safe=True)
LIKELY = Rule("toy/likely", KIND, WHY, guards=())
MAYBE = Rule("toy/maybe", KIND, WHY, guards=(), edits=False)
TABLE = [
    (SURE, "问提", "问题"),
    (SURE, "(?<=问题)狠", "很"),  # Only another edit brings it to light.
    (SURE, "向左", "向右"),
    (SURE, "向右", "向左"),
    (LIKELY, "以经", "已经"),
    (LIKELY, "高心", "高兴"),
    (MAYBE, "建意", "建议"),
    (MAYBE, "二月三十", None),
]


def find(subject):
    for rule, pattern, new in TABLE:
        for match in re.finditer(pattern, subject.reading.text):
            yield Finding(rule, *match.span(), (new,) if new else ())


@pytest.fixture(autouse=True)
def toy_check(proofread, monkeypatch):
    toy = Check("toy", WHY, (SURE, LIKELY, MAYBE), find)
    monkeypatch.setattr(registry, "CHECKS", [*registry.CHECKS, toy])
    write(".chinese-nlp.toml", 'checks = "toy"\n')


def safety(proofread, *arguments):
    lines = proofread(*arguments, "--format=jsonl", status=1).out.splitlines()
    return [edit["safe"] for line in lines for edit in json.loads(line)["edits"]]


def test_write_makes_safe_edits_alone_and_says_how_to_make_the_rest(proofread):
    path = write("a.md", "问提以经有了建意")
    assert safety(proofread, path) == [True, False]
    advice = proofread(path, status=1).err.splitlines()[1:]
    assert advice[0] == "--write makes 1 safe edit."
    assert proofread(path, "--write", status=1).err.splitlines()[1:] == advice[1:]
    assert "--write --unsafe" in advice[1]
    assert path.read_text() == "问题以经有了建意"
    proofread(path, "--write", "--unsafe", status=0)
    assert path.read_text() == "问题已经有了建意"
    assert "--unsafe needs --write" in proofread(path, "--unsafe", status=2).err


def test_what_a_person_reviews_gets_every_edit(proofread):
    proofread(write("a.md", "问提以经"), "--out", "b.md", status=0)
    assert Path("b.md").read_text() == "问题已经"
    assert "+问题已经" in proofread("a.md", "--format=patch", status=1).out
    write_word("a.docx", "问提狠多，以经有了建意")
    assert "(3 written)" in proofread("a.docx", "--write", status=0).err
    once = Path("a.docx").read_bytes()
    proofread("a.docx", "--write", status=0)
    assert Path("a.docx").read_bytes() == once


def test_a_second_write_changes_nothing(proofread):
    path = write("a.md", "问提狠多。\n\n向左走。\n")
    told = proofread(path, "--write", status=1).err
    assert path.read_text() == "问题很多。\n\n向左走。\n"
    assert re.search("also written.*a.md:1:3: 狠 -> 很", told)
    assert re.search("never end: a.md:3:1", told)
    assert "3 edits (2 written)" in told
    proofread(path, "--write", status=1)
    assert path.read_text() == "问题很多。\n\n向左走。\n"


@pytest.mark.parametrize("home", ["a.md", "moved.md"])
def test_later_rounds_leave_what_the_baseline_accepts(proofread, home):
    old = "我们昨天讨论的问提已经解决了。\n\n"
    proofread(write(home, old), "--baseline=b.json", "--update-baseline", status=0)
    Path(home).unlink()
    path = write("a.md", old + "问提狠多。")
    proofread(path, "--baseline=b.json", "--write", status=0)
    assert path.read_text() == old + "问题很多。"


@pytest.mark.parametrize(
    ("name", "heading", "link"),
    [
        ("a.md", "## 常见问提", "[见此](../a.md#常见问提)"),
        ("a.md", "常见问提\n---", f'<a href="a.html#{quote("常见问提")}-1">x</a>'),
        ("a.md", "# 1. 常见 `配置` 问提？", "[x]: #1-常见-配置-问提"),
        ("a.md", "> # 常见 问提", "[[a#常见 问提|x]]"),
        ("a.html", "<h2><b>常见</b>问提</h2>", "[x](a?id=常见问提)"),
        ("a.rst", "常见问提\n========", ":ref:`x <a:常见问提>`"),
        ("a.rst", "常见问提\n========", "见 `常见问提`_"),
        ("a.rst", "常见问提\n========", "见 常见问提_。"),
    ],
)
def test_an_edit_in_a_heading_that_is_linked_to_is_not_safe(proofread, name, heading, link):
    path = write(name, f"{heading}\n\n常见问提\n")
    write("other/b.md", "[x](a.md#别的问提)\n\n# 常见问提\n")
    assert safety(proofread, path) == [True, True]
    write("other/b.md", link)
    assert safety(proofread, path) == [False, True]
    proofread(path, "--write", status=1)
    assert path.read_text() == f"{heading}\n\n常见问题\n"


def test_a_run_that_checks_nothing_for_want_of_a_reader_fails(proofread):
    write("data/a.json", '["问提"]')
    proofread("data", status=0)
    for name in "typst/a.typ", "old/a.doc":
        assert "no file was checked" in proofread(write(name, "问提").parent, status=2).err


def test_the_summary_says_what_was_not_read(proofread):
    write("a.md", "好的`代码`\n\n<!-- chinese-nlp: off -->\n\n问提问提问提\n")
    told = proofread("a.md", status=0).err
    assert "not read: 6 after 'chinese-nlp: off', 2 in code or markup." in told
    assert "3 taken for another language" in proofread("--text=これは日本語です。", status=0).err


@pytest.mark.parametrize("format", [(), ("--format", "sarif")])
def test_out_refuses_a_read_only_file(proofread, format):
    out = write("out.txt" if format else "out.md", "旧的")
    out.chmod(0o444)
    assert "read-only" in proofread(write("a.md", "问提"), "--out", out, *format, status=2).err
    assert out.read_text() == "旧的"


def test_levels_decide_what_fails_a_run(proofread):
    write(".chinese-nlp.toml", 'checks = "toy"\n[levels]\n"toy/maybe" = "error"\ntoy = "note"\n')
    assert proofread(write("a.md", "问提以经"), status=0).places == ["a.md:1:1", "a.md:1:3"]
    write("a.md", "以经二月三十")
    annotations = proofread("a.md", "--format=github", status=1).out
    assert re.findall(r"(?m)^::(\w+)", annotations) == ["notice", "error"]
    results = json.loads(proofread("a.md", "--format=sarif", status=1).out)["runs"][0]["results"]
    assert [result["level"] for result in results] == ["note", "error"]
    proofread("a.md", "--write", "--unsafe", status=1)
    proofread("a.md", "--ignore", "toy/maybe", status=0)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('"toy/sur" = "note"', "the nearest is 'toy/sure'"),
        ('"toy/sure" = "warning"', "expected 'error' or 'note'"),
        ('language = "en"', "move it above"),
    ],
)
def test_a_bad_level_is_refused_with_its_line(proofread, line, message):
    write(".chinese-nlp.toml", f"[levels]\n\n{line}\n")
    assert re.search(f"toml:3: levels: .*{message}", proofread("--text=好", status=2).err)


def test_statistics_count_by_rule_and_the_summary_names_the_busiest(proofread, capsys):
    write("a.md", "以经，" * 25 + "问提，建意")
    result = proofread("a.md", "--statistics", status=1)
    assert [row.split()[:5] for row in result.out.splitlines()[1:]] == [
        ["25", "25", "0", "0", "toy/likely"],
        ["1", "1", "1", "0", "toy/sure"],
        ["1", "0", "0", "1", "toy/maybe"],
    ]
    assert "--ignore toy/likely" in result.err
    assert result.out in proofread("a.md", "--statistics", "--format=csv", status=1).err
    rest = proofread("a.md", "--ignore=toy/likely", "--ignore=toy/maybe", status=1)
    assert (len(rest.places), "--ignore" in rest.err) == (1, False)
    with pytest.raises(SystemExit):
        proofread("a.md", "--ignore=likely", status=2)
    assert "the nearest is 'toy/likely'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("answers", "written", "questions", "status"),
    [
        ("y*\nn*\ny\n", "已经，高心，建议，已经，高心", 3, 1),
        ("y *\ny*\n\n", "已经，高兴，建意，已经，高兴", 3, 0),
        ("a\n", "已经，高兴，建意，已经，高兴", 1, 0),
    ],
)
def test_ask_takes_a_suspect_and_settles_like_findings(
    proofread, answers, written, questions, status
):
    write("a.md", "以经，高心，建意，以经，高心")
    write("b.md", "以经")
    result = proofread(".", "--write", "--ask", stdin=answers, status=status)
    assert (Path("a.md").read_text(), Path("b.md").read_text()) == (written, "已经")
    assert result.err.count("[q]uit") == questions


def test_quitting_at_a_suspect_does_not_pass_the_edits_of_later_files(proofread):
    proofread(write("a.md", "建意"), write("b.md", "以经"), "--write", "--ask", stdin="q", status=1)


def test_ask_puts_findings_into_a_baseline_which_it_makes_if_need_be(proofread):
    write(".chinese-nlp.toml", 'checks = "toy"\n\n[levels]\n"toy/maybe" = "error"\n')
    write("docs/a.md", "他以经走了。今天是二月三十。大家很高心。")
    write("docs/b.md", "她以经来了。")
    proofread(".", "--write", "--ask", stdin="b*\ny\nb\nn\n", status=1)
    assert proofread(".", status=1).places == ["docs/a.md:1:18"]
    proofread(".", "--write", "--ask", stdin="b\n", status=0)
    assert "accepts 4 findings" in proofread(".", status=0).err
    assert "[b]" not in proofread(".", "--write", "--ask", "--baseline=", status=1).err


def test_the_files_of_a_run_are_advised_one_spelling(proofread):
    def advice(*paths):
        out = proofread(*paths, "--checks=structure", "--format=jsonl", status=0).out
        lines = map(json.loads, out.splitlines())
        return {(line["file"], each["replacement"]) for line in lines for each in line["suspects"]}

    def chapter(name, *words):
        write(name, "".join(f"我們今天{word}了這個消息。\n\n" for word in words))

    chapter("1.md", "發布", "發佈", "發佈")
    chapter("2.md", "發布", "發布", "發布", "發布", "發佈")
    assert advice("1.md") | advice("2.md") == {("1.md", "發佈"), ("2.md", "發布")}
    assert len({form for _, form in advice(".")}) == 1
    chapter("3.md", "發佈")
    chapter("4.md", "發佈")
    chapter("5.md", "發布")
    assert advice(".") == {(name, "發佈") for name in ("1.md", "2.md", "5.md")}
