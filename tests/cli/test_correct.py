import json
import stat
from html.parser import HTMLParser

import pytest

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
    assert json.loads(correct("--text", "我门", "--format", "jsonl").out) == {
        "text": "我门",
        "corrected": "我们大家",
        "edits": [edit],
    }


def test_check_names_file_line_and_column(correct, tmp_path):
    path = toy.write(tmp_path / "a", DOCUMENT)
    places = [line.split(": ")[0] for line in correct(path, "--check", status=1).out.splitlines()]
    assert places == [f"{path}:1:1", f"{path}:3:3", f"{path}:3:7"]
    assert correct("--text", "很好", "--check").out == ""


def test_in_html_the_users_text_stays_text(correct, tmp_path):
    text = '<script>alert("我门")</script>&amp;</p><img src=x>'
    tags, data = set(), []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.add(tag)
    parser.handle_data = data.append
    page = correct(toy.write(tmp_path / "<b>", text), "--format", "html").out
    parser.feed(page.partition("<body>")[2])
    assert tags == {"h2", "p", "del", "ins"}
    assert text.replace("我门", "我门我们大家") in "".join(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "gb18030"])
def test_write_keeps_encoding_permissions_and_links(correct, tmp_path, encoding):
    path, link = toy.write(tmp_path / "a", DOCUMENT, encoding), tmp_path / "link"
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
    path = toy.write(tmp_path / "a", text, "big5")
    assert f"{path}:2: cp950 has no 图" in correct(path, "--write", status=2).err
    assert path.read_bytes() == text.encode("big5")
    assert {p.name for p in tmp_path.iterdir()} == {"a", "rules"}


@pytest.mark.parametrize(
    ("answers", "accepted"),
    [("y\nn\ny\n", "101"), ("?\nn\na\n", "011"), ("y\nq\n", "100"), ("", "000")],
)
def test_ask_applies_only_accepted_edits(correct, tmp_path, answers, accepted):
    path = toy.write(tmp_path / "a", "我门，我门，我门")
    assert "[-我门-]{+我们大家+}" in correct(path, "--write", "--ask", stdin=answers.encode()).err
    assert path.read_text() == "，".join(["我门", "我们大家"][int(yes)] for yes in accepted)


def test_bad_input_gets_one_line_and_no_output(correct, tmp_path, wild_tagger):
    good, binary = (
        toy.write(tmp_path / "good", "我门"),
        toy.write(tmp_path / "binary", "\0\1\2\0" * 9),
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
    ]:
        result = correct(*arguments, status=2)
        assert message in result.err
        assert result.out == ""
