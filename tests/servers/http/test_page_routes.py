"""The routes that serve the page, without a browser."""

import ast
import base64
import json
import random
import re
from pathlib import Path
from unittest import mock

from chinese_nlp_plugin.documents.opening import open_document
from chinese_nlp_plugin.documents.word import lines, tracking
from chinese_nlp_plugin.servers.http import page_routes
from tests.documents.word_files import field, run, select
from tests.servers import fakes
from tests.servers.http.page_steps import (
    BREAK,
    NOTE,
    TAB,
    bound,
    comments,
    tracked,
    under_pinyin,
    word_file,
)


def post(server, route, data, **fields):
    file = {"name": "a.docx", "data": base64.b64encode(data).decode()}
    return server.client.post(f"/page/{route}", json=file | fields)


def test_a_word_download_is_what_proofread_writes(server, cli, tmp_path):
    data = word_file(
        ["这个问提很难，我有个建意。", NOTE, "会议定在2月30日。"],
        [],
        [bound("他以经走了。"), "希望各位再接再励，谢谢大家的的支持。"],
    )
    (tmp_path / "a.docx").write_bytes(data)
    pipeline = fakes.pipeline(fakes.TableModel())
    with mock.patch("chinese_nlp_plugin.cli.correcting.load_pipeline", return_value=pipeline):
        cli("proofread", tmp_path / "a.docx", "--out", tmp_path / "b.docx", "--no-cache")
    expected = (tmp_path / "b.docx").read_bytes()
    assert len(comments(expected)) == 4

    corrected = post(server, "open", expected).json()["text"]
    saved = post(server, "save", data, text=corrected, comments=True).content
    assert tracked(saved) == tracked(expected)
    assert sorted(comments(saved)) == sorted(comments(expected))

    typed = "😀" + corrected.replace("希望", "我们都希望")
    saved = post(server, "save", data, text=typed, comments=True, ignored=[[12, 14]]).content
    assert len(comments(saved)) == 3 and not any("“建意”" in each for each in comments(saved))


def test_a_comment_on_typed_text_quotes_it_and_is_not_made_twice(server):
    data = word_file(["会议结束了。"], ["很好。"])
    text = "会议上我有个建意，他也有个建意，然后结束了。\n很好。"
    answer = post(server, "save", data, text=text, comments=True)
    assert answer.headers["Page-Note"] == "tracked"
    quotations = ["会议上我有个建【意】，他也有个建意，", "建意，他也有个建【意】，然后结束了。"]
    assert all(map(str.endswith, comments(answer.content), quotations))
    assert tracked(answer.content)[0] == [] and len(comments(answer.content)) == 2
    again = post(server, "save", answer.content, text=text, comments=True)
    assert (again.content, again.headers["Page-Note"]) == (answer.content, "")
    reworded = text.replace("个", "点").replace("，", "；")
    again = post(server, "save", answer.content, text=reworded, comments=True)
    assert comments(again.content) == comments(answer.content)


def test_text_typed_beside_a_superscript_or_a_link_is_plain():
    styled = run("网站", '<w:b/><w:rStyle w:val="Hyperlink"/>')
    raised = run("12", '<w:b/><w:vertAlign w:val="superscript"/>')
    links = f'<w:hyperlink w:anchor="a">{styled}</w:hyperlink>', field(styled, "HYPERLINK a")
    document = open_document("a.docx", word_file([raised], *([link] for link in links)))
    text = "\n".join(f"前{line[0]}中{line[1]}后" for line in lines.text_of(document).split())
    saved, _ = tracking.revised(document, text, [], "zh")
    assert lines.text_of(open_document("a.docx", saved)) == text
    inside = "ancestor::w:hyperlink or count(preceding-sibling::*/w:fldChar) = 2"
    special = f"//w:ins[{inside} or .//w:vertAlign or .//w:rStyle]//w:t/text()"
    assert select(saved, special) == ["中"] * 3
    assert len(select(saved, "//w:ins//w:b")) == 9


def test_any_change_within_the_editable_spans_is_tracked():
    parts = ["甲乙", "乙甲乙", "{{甲}}", TAB, BREAK, NOTE, field(run("甲"))]
    parts += [bound("乙甲"), under_pinyin("甲")]
    rng = random.Random(0)
    for _ in range(150):
        data = word_file(*(rng.choices(parts, k=rng.randrange(6)) for _ in range(3)))
        document = open_document("a.docx", data)
        text = lines.text_of(document)
        for start, end in reversed(lines.editable_spans(document, text)):
            first, last = sorted(rng.randint(start, end) for _ in range(2))
            text = text[:first] + "".join(rng.choices("甲乙丙", k=rng.randrange(3))) + text[last:]
        saved, untracked = tracking.revised(document, text, [], "zh")
        assert (lines.text_of(open_document("a.docx", saved)), untracked) == (text, 0)


def test_a_stored_draft_that_its_file_cannot_take_still_downloads(server):
    data = word_file(["第一段"], [], ["第三", TAB, "段"], ["第四段"], ["第五段"])
    answer = post(server, "save", data, text="第一段\n空格子\n第三段\n第四段\n第五段")
    assert answer.headers["Page-Note"] == "untracked"
    assert "空格子" in comments(answer.content)[0]

    answer = post(server, "save", data, text="第一段\n\n第三\t段\n第四段和五段")
    joined = post(server, "open", answer.content).json()["text"]
    assert joined.split() == ["第一段", "第三", "段", "第四段和五段"]


def test_what_an_earlier_release_read_differently_is_no_change():
    data = word_file(["详见", field(run("网站"), "HYPERLINK a"), "。"], [NOTE])
    assert tracking.revised(open_document("a.docx", data), "详见▣。\n", [], "zh") == (data, 0)


def test_a_line_break_ends_a_name(server):
    wrapped = "今天我们在这里报道的这一条很长很长的新闻标题说的是浙江\n大学生们今天都回来了。"
    for text, names in (wrapped, []), (wrapped.replace("\n", ""), ["浙江大学"]):
        spans = server.client.post("/page/tag", json={"text": text}).json()["spans"]
        assert [span["text"] for span in spans] == names


def test_bad_fields_are_refused_by_name(server):
    data = word_file(["甲"])
    for name, value in ("ignored", [[1]]), ("language", "fr"), ("switches", []), ("comments", 1):
        answer = post(server, "save", data, **{"text": "甲", "comments": True, name: value})
        assert (answer.status_code, name in answer.json()["error"]) == (400, True)


def test_a_long_paragraph_shows_findings_before_it_is_all_read(server, monkeypatch):
    monkeypatch.setattr(page_routes, "_REPORT_SECONDS", 0)
    text = "有问提。" + "".join(f"第{n}天的天气很不错。" for n in range(600)) + "很高心。"
    reports = map(json.loads, server.client.post("/page/check", json={"text": text}).iter_lines())
    found = [(each["progress"], [span["original"] for span in each["spans"]]) for each in reports]
    assert any(progress < 0.5 and words == ["问提"] for progress, words in found)
    assert found[-1] == (1, ["问提", "高心"])

    read = list(server.model.read)
    server.client.post("/page/check", json={"text": text, "switches": {"spelling": False}})
    assert server.model.read == read


def test_the_page_words_every_code_of_an_error():
    page = Path(page_routes.__file__).with_name("page")
    worded = set(re.findall(r'(?m)^  "?([a-z-]+)"?: \[', (page / "causes.js").read_text("utf-8")))
    raised = set()
    folders = "documents", "files", "settings", "servers/http"
    for path in (path for name in folders for path in (page.parents[2] / name).rglob("*.py")):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call):
                name = ast.unparse(call.func).split(".")[-1]
                codes = [each.value for each in call.keywords if each.arg == "code"]
                codes += call.args[{"InputError": 3, "error_at": 2, "warn": 2}.get(name, 99) :]
                raised |= {code.value for code in codes if isinstance(code, ast.Constant)}
    assert "binary" in raised and raised - worded <= {"no-field"}  # The page names no field.
