"""The reports that people read, and nested entities in every format."""

import json

from lxml import html

from chinese_nlp_plugin.documents.opening import open_text
from chinese_nlp_plugin.engine.processed import Processed
from chinese_nlp_plugin.engine.summary import Summary
from chinese_nlp_plugin.reports.conll import Conll
from chinese_nlp_plugin.reports.diff import Diff
from chinese_nlp_plugin.reports.html import CorrectedPage, FindingsPage, TaggedPage
from chinese_nlp_plugin.reports.jsonl import TaggedJson
from chinese_nlp_plugin.reports.text import TaggedText
from chinese_nlp_plugin.results import Entity, Tagging
from tests.reports.answers import MARKDOWN, checked, printed


def tagged(source, *spans):
    document = open_text("a.md", source)
    (text,) = (passage.text for passage in document.passages)
    entities = tuple(Entity(start, end, text[start:end], label) for start, end, label in spans)
    return Processed(document, [Tagging(text, entities)])


def test_diff_gives_the_place_the_sentence_the_reason_and_the_kind():
    lines = printed(Diff(), checked("a.md", MARKDOWN)).splitlines()
    assert lines[0].endswith("  错别字：因为。 (spelling/x)  [spelling]")
    assert lines[-1].endswith("  名称（存疑）：因为。 (name/x)  [name, suspect]")
    assert [line.rsplit("  ", 2)[0] for line in lines] == [
        "a.md:1:5: 问提 -> 问题 (0.90)  𠮷的[-问提-]{+问题+}",
        "a.md:3:5: 问提 -> 问题 (0.90)  这个[-问提-]{+问题+}和问提，…。",
        "a.md:4:7: 问提 -> 问题 (0.90)  这个问提和[-问提-]{+问题+}，…。",
        'a.md:6:4: "" -> 馆 (0.90)  去图书{+馆+}，好的的和号。',
        'a.md:6:7: 的 -> "" (0.90)  去图书，好的[-的-]和号。',
        "a.md:6:8: 和号 -> <&> (0.90)  去图书，好的的[-和号-]{+<&>+}。",
        "a.md:6:11: 鲁讯 -> 鲁迅 (0.90)  [-鲁讯-]{+鲁迅+}说",
    ]


def test_the_page_of_a_whole_file_shows_suspects():
    assert "<u " in printed(CorrectedPage(), checked("a.txt", "鲁讯说"))


def test_the_page_of_many_files_has_only_their_findings_and_no_markup_of_theirs():
    files = {"<i>.txt": "<script>问提\n\n很好", "clean.md": "很好", "b.md": "\n**鲁讯**和号"}
    summary = Summary(files=3, failures=["<img>.docx: broken"])
    page = printed(FindingsPage(), *(checked(*file) for file in files.items()), summary=summary)
    body = html.fromstring(page).body
    assert [(each.tag, each.get("data-line"), each.text_content()) for each in body[:-1]] == [
        ("h2", None, "<i>.txt"),
        ("p", "1", "<script>问提问题"),
        ("ol", None, "错别字：因为。 (spelling/x)"),
        ("h2", None, "b.md"),
        ("p", "2", "鲁讯和号<&>"),
        ("ol", None, "名称（存疑）：因为。 (name/x)自定规则：因为。 (rule/x)"),
    ]
    assert body.findtext("aside/ul/li") == "<img>.docx: broken"


def test_every_format_shows_nested_entities():
    spans = (0, 6, "ORG"), (0, 4, "ORG"), (0, 2, "LOC"), (4, 6, "ORG"), (6, 8, "PER")
    document = tagged("北京大学医院李明\n", *spans)
    assert printed(TaggedText(), document) == "[[[北京/LOC]大学/ORG][医院/ORG]/ORG][李明/PER]\n"
    assert printed(Conll(), document).splitlines()[1:5] == [
        "京\tI-ORG|I-ORG|I-LOC",
        "大\tI-ORG|I-ORG",
        "学\tI-ORG|I-ORG",
        "医\tI-ORG|B-ORG",
    ]
    entities = json.loads(printed(TaggedJson(), document))["entities"]
    assert tuple((each["start"], each["end"], each["label"]) for each in entities) == spans
    marks = html.fromstring(printed(TaggedPage(), document)).iter("mark")
    assert [mark.text_content() for mark in marks] == [each["text"] for each in entities]


def test_an_entity_split_by_markup_or_a_wrap_keeps_its_whole_name():
    document = tagged("> 李**明**在北京\n> 大学\n", (0, 2, "PER"), (3, 8, "ORG"))
    assert printed(TaggedText(), document) == "> [李**明/PER]**在[北京/ORG]\n> [大学/ORG]\n"
    objects = map(json.loads, printed(TaggedJson(), document).splitlines())
    assert [[(e["text"], e["name"]) for e in each["entities"]] for each in objects] == [
        [("李**明", "李明"), ("北京", "北京大学")],
        [("大学", "北京大学")],
    ]
