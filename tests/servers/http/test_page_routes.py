"""The routes that serve the page, without a browser."""

import base64
import random
from unittest import mock

from chinese_nlp_plugin.documents.opening import open_document
from chinese_nlp_plugin.servers.http import paragraph_lines, tracking
from tests.documents.word_files import field, run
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

    text = post(server, "open", data).json()["text"]
    corrected = post(server, "open", expected).json()["text"]
    for checked in text, corrected:  # Accepted by the download, or one by one before it.
        saved = post(server, "save", data, text=corrected, checked=checked).content
        assert (tracked(saved), comments(saved)) == (tracked(expected), comments(expected))

    typed = "😀" + corrected.replace("希望", "我们都希望")
    saved = post(server, "save", data, text=typed, checked=typed, ignored=[[12, 14]]).content
    assert [each[:12] for each in comments(saved)] == [each[:12] for each in comments(expected)[1:]]


def test_any_change_within_the_editable_spans_is_tracked():
    parts = ["甲乙", "乙甲乙", "{{甲}}", TAB, BREAK, NOTE, field(run("甲"))]
    parts += [bound("乙甲"), under_pinyin("甲")]
    rng = random.Random(0)
    for _ in range(150):
        data = word_file(*(rng.choices(parts, k=rng.randrange(6)) for _ in range(3)))
        document = open_document("a.docx", data)
        text = paragraph_lines.text_of(document)
        for start, end in reversed(paragraph_lines.editable_spans(document, text)):
            first, last = sorted(rng.randint(start, end) for _ in range(2))
            text = text[:first] + "".join(rng.choices("甲乙丙", k=rng.randrange(3))) + text[last:]
        saved, untracked = tracking.revised(document, text, [], "zh")
        assert (paragraph_lines.text_of(open_document("a.docx", saved)), untracked) == (text, 0)


def test_a_stored_draft_that_its_file_cannot_take_still_downloads(server):
    data = word_file(["第一段"], [], ["第三", TAB, "段"], ["第四段"], ["第五段"])
    answer = post(server, "save", data, text="第一段\n空格子\n第三段\n第四段\n第五段")
    assert answer.headers["Page-Note"] == "untracked"
    assert "空格子" in comments(answer.content)[0]

    answer = post(server, "save", data, text="第一段\n\n第三\t段\n第四段和五段")
    joined = post(server, "open", answer.content).json()["text"]
    assert joined.split() == ["第一段", "第三", "段", "第四段和五段"]


def test_a_line_break_ends_a_name(server):
    wrapped = "今天我们在这里报道的这一条很长很长的新闻标题说的是浙江\n大学生们今天都回来了。"
    for text, names in (wrapped, []), (wrapped.replace("\n", ""), ["浙江大学"]):
        spans = server.client.post("/page/tag", json={"text": text}).json()["spans"]
        assert [span["text"] for span in spans] == names


def test_bad_fields_are_refused_by_name(server):
    data = word_file(["甲"])
    for name, value in ("ignored", [[1]]), ("language", "fr"), ("switches", []), ("checked", 1):
        answer = post(server, "save", data, **{"text": "甲", "checked": "甲", name: value})
        assert (answer.status_code, name in answer.json()["error"]) == (400, True)
