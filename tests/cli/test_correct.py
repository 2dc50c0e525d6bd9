import json
import os
import stat
from html.parser import HTMLParser
from unittest import mock

import pytest

from chinese_nlp_plugin.proofreading.pipeline import Pipeline
from tests import toy

DOCUMENT = "我门在这里。\r\n\r\n😀 我门\u2028和我门\n最后"
CORRECTED = DOCUMENT.replace("我门", "我们大家")


@pytest.fixture
def correct(cli, wild_corrector, tmp_path):
    """``chinese-nlp correct``, with a rule as its only source of edits."""
    rules = toy.write(tmp_path / "rules", "我门 我们大家\n我門 我們\n圖 图\n")
    options = (
        "--model",
        wild_corrector,
        "--no-protect-names",
        "--min-confidence",
        1,
        "--rules",
        rules,
    )
    return lambda *arguments, **more: cli("correct", *options, *arguments, **more)


def test_text_keeps_its_line_ends_from_files_and_stdin(correct, tmp_path):
    path = toy.write(tmp_path / "a", DOCUMENT, "gb18030")
    result = correct(path)
    assert (result.out, result.err) == (CORRECTED, "")
    assert correct(stdin=DOCUMENT.encode("utf-16")).out == CORRECTED
    assert correct(path, path).out == f"{CORRECTED}\n{CORRECTED}"
    assert correct("--text", "").out == "\n"


def test_jsonl_has_an_object_for_each_line(correct, tmp_path):
    path = toy.write(tmp_path / "a", DOCUMENT)
    objects = list(map(json.loads, correct(path, "--format", "jsonl").out.splitlines()))
    assert [(o["file"], o["line"]) for o in objects] == [(str(path), n) for n in (1, 2, 3, 4)]
    edit = {"start": 0, "end": 2, "original": "我门", "replacement": "我们大家", "confidence": 1}
    edit |= {"rule": "rule", "message": "按本项目的用词规则应当替换。"}
    assert json.loads(correct("--text", "我门", "--format", "jsonl").out) == {
        "text": "我门",
        "corrected": "我们大家",
        "edits": [edit | {"kind": "rule", "alternatives": [], "safe": True}],
        "suspects": [],
    }


def test_check_names_file_line_and_column(correct, tmp_path):
    path = toy.write(tmp_path / "a", DOCUMENT)
    places = [line.split(": ")[0] for line in correct(path, "--check", status=1).out.splitlines()]
    assert places == [f"{path}:1:1", f"{path}:3:3", f"{path}:3:7"]
    assert correct("--text", "很好", "--check").out == ""
    line = correct("--text", "好。我门走", "--check", status=1).out
    assert line.startswith(
        "<text>:1:3: 我门 -> 我们大家 (1.00)  [-我门-]{+我们大家+}走  自定规则："
    )


def test_in_html_the_users_text_stays_text(correct, tmp_path):
    text = '<script>alert("我门")</script>&amp;</p><img src=x>'
    tags, data = set(), []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.add(tag)
    parser.handle_data = data.append
    page = correct(toy.write(tmp_path / "<b>", text), "--format", "html").out
    parser.feed(page.partition("<body>")[2])
    assert tags == {"h2", "p", "del", "ins", "ol", "li"}
    assert text.replace("我门", "我门我们大家") in "".join(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "gb18030"])
def test_write_keeps_encoding_permissions_and_links(correct, tmp_path, encoding):
    path, link = toy.write(tmp_path / "a.txt", DOCUMENT, encoding), tmp_path / "link.txt"
    path.chmod(0o640)
    link.symlink_to(path)
    correct(link, "--write")
    assert path.read_bytes() == CORRECTED.encode(encoding)
    assert stat.S_IMODE(path.stat().st_mode) == 0o640
    assert link.is_symlink()
    before = path.stat().st_ino
    correct(path, "--write")
    assert path.stat().st_ino == before


def test_write_leaves_a_file_whose_encoding_lacks_the_correction(correct, tmp_path):
    text = "我門明天一起去學校上課。\n這是一張很好看的圖。\n"
    path = toy.write(tmp_path / "a.txt", text, "big5")
    assert f"{path}:2: cp950 has no 图" in correct(path, "--write", status=2).err
    assert path.read_bytes() == text.encode("big5")
    assert {p.name for p in tmp_path.iterdir()} == {"a.txt", "rules"}


@pytest.mark.parametrize(
    ("answers", "accepted"),
    [("y\nn\ny\n", "101"), ("?\nn\na\n", "011"), ("y\nq\n", "100"), ("", "000")],
)
def test_ask_applies_only_accepted_edits(correct, tmp_path, answers, accepted):
    path = toy.write(tmp_path / "a.txt", "我门，我门，我门")
    assert "[-我门-]{+我们大家+}" in correct(path, "--write", "--ask", stdin=answers.encode()).err
    assert path.read_text() == "，".join(["我门", "我们大家"][int(yes)] for yes in accepted)


def test_bad_input_gets_one_line_and_no_output(correct, tmp_path, wild_tagger):
    good, binary = (
        toy.write(tmp_path / "good", "我门"),
        toy.write(tmp_path / "binary", "".join(map(chr, range(32))) * 9),
    )
    for arguments, message in [
        ((good, tmp_path / "missing"), "missing: No such file"),
        ((tmp_path,), "Is a directory"),
        ((good, binary), "binary file"),
        ((good, "--encoding", "klingon"), "unknown text encoding"),
        ((good, "--model", wild_tagger), "is for entities"),
        ((good, "--model", tmp_path), "not a model folder"),
        ((good, "--device", "cuda:99"), "not available"),
        ((good, "--text", "我"), "not both"),
        ((good, "--ask"), "needs --write"),
        (("--write",), "needs files"),
        ((good, "--beam", 100_000), "from 1 to 64"),
        ((good, "--checks", "grammar"), "unknown check 'grammar'"),
        ((good, "--checks", "slips"), "needs a model"),
        ((good, "--runtime", "onnx", "--device", "cuda"), "runs on the CPU"),
        ((good, toy.write(tmp_path / "broken.docx", "我门")), "broken.docx: "),
    ]:
        result = correct(*arguments, status=2)
        assert message in result.err
        assert result.out == ""


def test_markdown_is_printed_whole_and_edited_only_in_its_prose(correct, tmp_path):
    template = (
        "---\ntitle: 我门\n---\n\n# {}\n\n[{}](http://a/我门) `我门`\n\n```\n我门\n```\n"
    ).format
    path = toy.write(tmp_path / "README.md", template("我门", "我门"))
    expected = template("我们大家", "我们大家")
    assert correct(path).out == expected
    objects = list(map(json.loads, correct(path, "--format", "jsonl").out.splitlines()))
    assert [each["corrected"] for each in objects] == expected.splitlines()
    correct(path, path, "--write")
    assert path.read_text() == expected


def test_each_line_stands_alone_but_for_the_script_which_is_the_files(
    correct, tmp_path, monkeypatch
):
    seen = {}

    def spy(self, texts, contexts, real=Pipeline.correct):
        seen.update(zip(texts, (context.traditional for context in contexts), strict=True))
        return real(self, texts, contexts)

    monkeypatch.setattr(Pipeline, "correct", spy)
    far_apart = "大家都很高心\n" + "\n" * 150_000 + "這本書很好\n"
    correct(toy.write(tmp_path / "a", far_apart), toy.write(tmp_path / "b", "这本书\n很好\n"))
    correct(stdin="這本書\n很高\n".encode())
    traditional = {text for text, is_traditional in seen.items() if is_traditional}
    assert traditional == {"大家都很高心", "這本書很好", "這本書", "很高"}
    assert seen.keys() - traditional == {"这本书", "很好"}


def test_a_switch_holds_however_far_the_stream_goes_on(correct):
    template = ("{}\nchinese-nlp: off\n" + "我门\n" * 600 + "chinese-nlp: on\n{}\n").format
    out = correct(stdin=template("我门", "我门").encode()).out
    assert out == template("我们大家", "我们大家")
    listed = correct("--check", stdin=template("", "我门").replace("\n", "\r\n").encode(), status=1)
    assert listed.out.startswith("<stdin>:604:1: ")


def test_protect_holds_back_the_model(cli, wild_corrector, tmp_path):
    text = "李明在上海学习，王芳在成都看电影。"
    options = "correct", "--model", wild_corrector, "--min-confidence", 0, "--no-protect-names"
    wild = cli(*options, "--text", text).out
    changed = [word for word in ("上海", "学习", "成都", "电影") if word not in wild]
    assert len(changed) >= 2
    words = toy.write(tmp_path / "words", changed[0] + "\n")
    held = cli(*options, "--text", text, "--protect", words).out
    assert changed[0] in held
    assert changed[-1] not in held


def test_checks_adds_other_kinds_and_names_them(correct):
    text, options = "今天很冷,多穿衣服。", ("--checks", "punctuation", "--min-confidence", 0.5)
    assert correct("--text", text).out == text + "\n"
    assert correct("--text", text, *options).out == "今天很冷，多穿衣服。\n"
    listed = correct("--text", text, *options, "--check", status=1).out
    assert "今天很冷[-,-]{+，+}多穿衣服。  标点：" in listed
    assert listed.endswith("  [punctuation]\n")


@pytest.mark.parametrize("name", [os.fsdecode("报告".encode("gbk")), "a\x1b[2J\nb\u202e"])
def test_any_file_name_is_shown_safely(correct, tmp_path, name):
    path = toy.write(tmp_path / name, "我门")
    outputs = [correct(path, "--format", form).out for form in ("diff", "jsonl", "html")]
    assert json.loads(outputs[1])["file"].endswith(("\\xb1\\xa8\\xb8\\xe6", name))
    for output in (*outputs, correct(path / "missing", status=2).err):
        assert output.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (MemoryError(), 2, "draft: out of memory"),
        (RuntimeError("Exception during run: std::bad_alloc"), 2, "draft: out of memory"),
        (KeyError("bug"), 3, "internal error: KeyError: 'bug'"),
    ],
)
def test_a_failure_never_looks_like_a_finding(correct, tmp_path, error, status, message):
    path = toy.write(tmp_path / "draft", "我门")
    with mock.patch.object(Pipeline, "correct", side_effect=error):
        (line,) = correct(path, "--check", status=status).err.splitlines()
    assert message in line
