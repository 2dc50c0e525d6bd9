"""nbformat is the second parser. In a template, "§" is prose and "¤" is syntax."""

import json
import random

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output, new_raw_cell

from chinese_nlp_plugin.documents.opening import open_text
from chinese_nlp_plugin.documents.unread import Unread
from chinese_nlp_plugin.errors import InputError
from tests.documents.editing import random_corrections, rewritten, texts
from tests.documents.test_planted_errors import corrected, planted

MARKDOWN = ["# §", '§ "𠮷" `¤` $\\a{¤}$\n§', "```\n¤\n```\n\n- §\r\n- [§](¤)"]
CODE = [
    "a = '¤'  # §",
    'def f():\n\t"""§"""\n\treturn "# ¤"',
    "%%bash\necho '¤' # §",
    "%%time\n# §",
]


def saved(*cells, language="python", escaped=False, as_lines=True):
    notebook = new_notebook(cells=cells, metadata={"language_info": {"name": language}})
    tree = json.loads(nbformat.writes(notebook, split_lines=as_lines))
    for number, cell in enumerate(tree["cells"]):
        cell["id"] = str(number)
    return json.dumps(tree, indent=1, ensure_ascii=escaped)


def cells_of(source):
    notebook = nbformat.reads(source, as_version=4)
    nbformat.validate(notebook)
    return notebook.cells


@pytest.mark.parametrize("seed", range(12))
def test_all_the_prose_is_corrected_and_every_other_byte_stays(seed):
    rng = random.Random(seed)
    output = new_output("stream", text="问提")
    wrong, right = [], []
    for template in rng.choices(MARKDOWN + CODE, k=6):
        versions = planted(template, rng, fixes_marks=template in MARKDOWN)
        for cells, text in zip((wrong, right), versions, strict=True):
            is_code = template in CODE
            cells.append(
                new_code_cell(text, outputs=[output]) if is_code else new_markdown_cell(text)
            )
    style = {"escaped": seed % 2, "as_lines": seed % 3}
    written = corrected("a.ipynb", saved(*wrong, **style))
    assert written == saved(*right, **style)
    assert [cell.source for cell in cells_of(written)] == [cell.source for cell in right]


@pytest.mark.parametrize("seed", range(12))
def test_an_edit_does_what_it_would_in_the_cell_alone(seed):
    text = "\n\n".join(MARKDOWN).replace("§", "这个问提").replace("¤", "码")
    document = open_text("a.ipynb", saved(new_markdown_cell(text), escaped=seed % 2))
    found = random_corrections(document, random.Random(seed))
    (cell,) = cells_of(document.corrected_source(found))
    assert cell.source == open_text("a.md", text).corrected_source(found) != text


def test_a_finding_has_its_cell_and_its_place_in_the_file():
    source = saved(new_code_cell("a"), new_markdown_cell('a\n"甲"乙'))
    document = open_text("a.ipynb", source)
    (passage,) = document.passages
    line, column = document.place(passage, passage.text.index("乙"))
    assert source.split("\n")[line - 1][column - 1] == "乙"
    assert document.division(passage, 0) == ("cell", 2)


def test_an_edit_never_joins_two_strings():
    source = saved(new_markdown_cell("甲乙")).replace("甲乙", '甲", "乙')
    assert texts("a.ipynb", source) == ["甲乙"]
    assert rewritten("a.ipynb", source, "甲乙", "丙丁") == source


def test_code_is_read_in_the_language_of_the_kernel():
    assert texts("a.ipynb", saved(new_code_cell("# 码\n// 甲"), language="C++17")) == ["甲"]


def test_cells_with_no_reader_are_counted():
    cells = new_raw_cell("一"), new_code_cell("%%writefile a\n# 二"), new_code_cell("'三'")
    document = open_text("a.ipynb", saved(*cells))
    assert (document.passages, document.unread) == (
        [],
        {Unread.UNKNOWN_MARKUP: 2, Unread.SYNTAX: 1},
    )


def test_a_warning_has_its_line_in_the_file():
    source = saved(new_markdown_cell("甲\n\n<!-- chinese-nlp: off -->\n\n乙"))
    (warning,) = open_text("a.ipynb", source).warnings
    assert "chinese-nlp: off" in source.split("\n")[warning.line - 1]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('{"cells": [', "a.ipynb:1: not valid JSON"),
        ('{"worksheets": [], "nbformat": 3}', "not a notebook of format 4"),
        ('{"cells": [1]}', "not a notebook"),
        ("[]", "not a notebook"),
    ],
)
def test_bad_files_are_refused(source, message):
    with pytest.raises(InputError, match=message):
        open_text("a.ipynb", source)
