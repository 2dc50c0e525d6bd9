"""python-pptx writes the decks, and is the second parser."""

import io
import random
import re

import pptx
import pytest
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from chinese_nlp_plugin.documents.opening import open_document
from chinese_nlp_plugin.documents.unread import Unread
from chinese_nlp_plugin.errors import InputError
from tests.documents.editing import corrections, random_corrections
from tests.documents.word_files import NAMESPACES, docx, unzipped, zipped

BOX = 0, 0, 3_000_000, 1_000_000
DRAWING = "http://schemas.openxmlformats.org/drawingml/2006/main"


def saved(presentation):
    presentation.save(output := io.BytesIO())
    return output.getvalue()


def deck():
    """Two slides, of which the one that was made first is shown last."""
    presentation = pptx.Presentation()
    last, first = (presentation.slides.add_slide(presentation.slide_layouts[5]) for _ in range(2))
    presentation.slides._sldIdLst.append(presentation.slides._sldIdLst[0])
    first.shapes.title.text = "标题问提\v第二行"
    first.shapes.title.name = "问提"
    paragraph = first.shapes.add_group_shape().shapes.add_textbox(*BOX).text_frame.paragraphs[0]
    for index, text in enumerate(["这个问", "提", "很大"]):
        run = paragraph.add_run()
        run.text, run.font.bold, run.hyperlink.address = text, index == 1, "file:问提"
    first.notes_slide.notes_text_frame.text = "备注问提"
    last.shapes.add_table(1, 2, *BOX).table.cell(0, 1).text = "表格问提"
    return presentation


DECK = saved(deck())


def texts(data):
    return [passage.text for passage in open_document("a.pptx", data).passages]


def without_text(data):
    trees = (part._element for part in _parts(data) if hasattr(part, "_element"))
    return [[(node.tag, dict(node.attrib)) for node in tree.iter()] for tree in trees]


def _parts(data):
    return pptx.Presentation(io.BytesIO(data)).part.package.iter_parts()


def with_slide_changed(old, new):
    members = unzipped(DECK)
    part = next(name for name, xml in members.items() if "表格问提".encode() in xml)
    members[part] = re.sub(old, new, members[part].decode())
    return members, part


def test_slides_tables_and_notes_are_read_in_the_order_of_the_show():
    document = open_document("a.pptx", DECK)
    assert texts(DECK) == ["标题问提\n\n第二行", "这个问提很大", "备注问提", "表格问提"]
    assert [document.division(passage, 0).number for passage in document.passages] == [1, 1, 1, 2]
    assert not document.unread


def test_a_word_is_corrected_across_runs_and_nothing_else_changes():
    document = open_document("a.pptx", DECK)
    written = document.apply(corrections(document, "问提", "难题"))
    first, last = pptx.Presentation(io.BytesIO(written)).slides
    runs = first.shapes[1].shapes[0].text_frame.paragraphs[0].runs
    assert [(run.text, run.font.bold) for run in runs][:2] == [("这个难", False), ("题", True)]
    assert (first.shapes.title.name, runs[0].hyperlink.address) == ("问提", "file:问提")
    assert first.notes_slide.notes_text_frame.text == "备注难题"
    assert last.shapes[1].table.cell(0, 1).text == "表格难题"
    before, after = unzipped(DECK), unzipped(written)
    assert sum(before[name] != after[name] for name in before) == 3
    assert document.apply(corrections(document, "无", "有")) == DECK


@pytest.mark.parametrize("seed", range(8))
def test_any_edits_give_their_text_and_keep_the_structure(seed):
    document = open_document("a.pptx", DECK)
    found = random_corrections(document, random.Random(seed))
    written = document.apply(found)
    assert texts(written) == [each.corrected for each in found if each.corrected.strip()]
    assert without_text(written) == without_text(DECK)


def test_smartart_is_checked_but_not_changed():
    members, part = with_slide_changed("^", "")
    index = part.replace("slides/", "slides/_rels/") + ".rels"
    entry = f'<Relationship Id="a" Type="{NAMESPACES["r"]}/diagramData" Target="../a.xml"/></Rel'
    members[index] = members[index].decode().replace("</Rel", entry)
    members["ppt/a.xml"] = f'<p xmlns="{DRAWING}"><r><t>图形问提</t></r></p>'
    document = open_document("a.pptx", zipped(members))
    found = corrections(document, "提", "题")[-1]
    assert (found.corrected, len(found.suspects)) == ("图形问提", 1)


@pytest.mark.parametrize(
    ("attribute", "reason"),
    [
        ('strike="sngStrike"', Unread.HIDDEN),
        ('noProof="1"', Unread.NO_PROOFING),
        ('lang="ja-JP"', Unread.OTHER_LANGUAGE),
    ],
)
def test_runs_that_are_left_alone_are_counted(attribute, reason):
    members, _ = with_slide_changed("<a:t>", f"<a:rPr {attribute}/><a:t>")
    document = open_document("a.pptx", zipped(members))
    assert (document.passages[-1].text, document.unread) == ("￼", {reason: 4})


def test_the_text_of_a_chart_is_counted():
    presentation, data = deck(), CategoryChartData()
    data.categories = ["甲乙"]
    data.add_series("丙", [1])
    presentation.slides[0].shapes.add_chart(XL_CHART_TYPE.PIE, *BOX, data)
    assert open_document("a.pptx", saved(presentation)).unread == {Unread.GRAPHICS: 3}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (DECK[:-30], "not a readable .pptx: .*cut short"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "has a password, or is an old .ppt;"),
        (docx(""), "no presentation"),
        (zipped({k: v for k, v in unzipped(DECK).items() if "slide1" not in k}), "is missing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused(data, message):
    with pytest.raises(InputError, match=f"^a.pptx: .*{message}"):
        open_document("a.pptx", data)
