"""docutils is the second parser. In a template, "§" is prose and "¤" is syntax."""

import random
import re

import pytest
from docutils import nodes
from docutils.frontend import get_default_settings
from docutils.parsers.rst import Parser
from docutils.utils import column_width, new_document

from chinese_nlp_plugin.documents.opening import open_text
from chinese_nlp_plugin.documents.unread import Unread
from chinese_nlp_plugin.errors import InputError
from tests.documents.editing import random_corrections, rewritten, texts
from tests.documents.test_planted_errors import corrected, planted

SETTINGS = get_default_settings(Parser)
SETTINGS.report_level = SETTINGS.halt_level = 5
SETTINGS.file_insertion_enabled = False
SETTINGS.syntax_highlight = "none"

RULE = "=" * 60
BLOCKS = [
    *[f"§\n{RULE}", f"{RULE}\n §\n{RULE}", "§\n§", "§\\ ``¤``\\ §\\\n§", "§ **§** § *§*"],
    *["§::\n\n    ¤\n\n    ¤", "§ ::\n\n> ¤\n> ¤", "::\n\n  ¤", ">>> ¤\n¤", ".. ¤\n   ¤"],
    *["- §\n  §\n\n  #. §::\n\n       ¤\n\n- §", "(a) §\n(b) §", "§\n   §", ":a: §\n   §"],
    *["-a, --all  §", "| §\n| §", "§\n\n   §\n\n   -- §", "§ [1]_\n\n.. [1] §", ".. _`¤`: a"],
    *["§ `§ <¤>`__ §", "§ :math:`¤` :code:`¤` :sub:`§` |¤|", ".. |a| replace:: §"],
    *[".. note:: §\n   §\n\n   §", ".. admonition:: §\n   :class: a\n\n   §", ".. math:: ¤"],
    *[".. code:: c\n   :name: ¤\n\n   ¤", ".. figure:: ¤\n   :alt: §\n\n   §\n\n   §"],
    *[".. list-table:: §\n\n   * - §\n     - §", '.. csv-table::\n\n   "§", "§ ``¤``"'],
    *['.. raw:: html\n\n   <p title="¤">§<code>¤</code>\n   §</p>', ".. raw:: latex\n\n   ¤"],
    "===  ===\na    §\nb    ``¤``\n===  ===",
]
GRID = """\
+------------+-------------+
| 表头问提   | 甲,乙       |
+============+=============+
| 这个问     | - 列表问提  |
| 提很大     +-------------+
|            | ``码|问提`` |
+------------+-------------+
| 跨栏问提                 |
+--------------------------+
"""
SIMPLE = """\
========  =====  ====
跨栏的表头问提   甲
---------------  ----
问提      甲,乙  这个问
                 提,很大
========  =====  ====
"""


def structure(source):
    """Each node with its attributes, and the text of those that hold no prose."""
    document = new_document("a.rst", SETTINGS)
    Parser().parse(source, document)
    code = nodes.literal, nodes.literal_block, nodes.math, nodes.math_block, nodes.doctest_block
    found = []
    for node in document.findall(nodes.Element):
        in_message = any(isinstance(each, nodes.system_message) for each in _around(node))
        if isinstance(node, nodes.raw):
            found.append(re.findall("<[a-z/][^<>]*>", node.astext()))
        elif not in_message and not (isinstance(node, nodes.system_message) and node["level"] < 2):
            is_code = isinstance(node, (*code, nodes.comment, nodes.substitution_reference))
            targets = [node.get(key) for key in ("refuri", "refname", "uri")]
            found.append((node.tagname, len(_around(node)), targets, is_code and node.astext()))
    return found


def _around(node):
    return [node.parent, *_around(node.parent)] if node.parent is not None else []


def random_template(rng):
    template = "\n\n始终\n\n".join(rng.choices(BLOCKS, k=5)) + "\n"
    return template.replace("\n", rng.choice(["\n", "\r\n"]))


def test_all_the_prose_is_corrected_and_nothing_else():
    for seed in range(60):
        rng = random.Random(seed)
        wrong, right = planted(random_template(rng), rng, fixes_marks=True)
        assert corrected("a.rst", wrong) == right
        assert structure(right) == structure(wrong)


@pytest.mark.parametrize("seed", range(25))
def test_no_edit_changes_the_structure(seed):
    rng = random.Random(seed)
    source = random_template(rng).replace("§", "问提,大").replace("¤", "码")
    source += "\n" + rng.choice([GRID, SIMPLE])
    document = open_text("a.rst", source)
    written = document.corrected_source(random_corrections(document, rng))
    assert written != source
    assert structure(written) == structure(source)


def test_a_word_is_read_across_markup_and_wraps():
    assert texts("a.rst", "这个问 **提** 很\\\n大\\ [#]_\\ ，\n如下::\n\n  码") == [
        "这个问提很大￼，\n如下"
    ]


def test_cells_are_read_whole():
    assert texts("a.rst", GRID) == ["表头问提", "甲,乙", "这个问\n提很大", "列表问提", "跨栏问提"]
    assert texts("a.rst", SIMPLE) == ["跨栏的表头问提", "甲", "问提", "甲,乙", "这个问\n提,很大"]


def test_an_edit_must_fit_its_column():
    assert rewritten("a.rst", GRID, "提", "题") == re.sub("提(?!`)", "题", GRID)
    assert rewritten("a.rst", GRID, ",", "，") == GRID
    assert rewritten("a.rst", GRID, "提", "题目") == GRID
    assert rewritten("a.rst", SIMPLE, ",", "，") == SIMPLE.replace("提,", "提，")


def test_a_table_that_does_not_line_up_is_checked_but_not_changed():
    source = "+----+\n| 问提 |\n+----+\n"
    assert "问提" in "".join(texts("a.rst", source))
    assert rewritten("a.rst", source, "提", "题") == source


@pytest.mark.parametrize("spare", [0, 1])
def test_an_edit_must_fit_its_underline(spare):
    source = "问提,大\n" + "=" * (column_width("问提,大") + spare)
    assert (rewritten("a.rst", source, ",", "，") != source) == bool(spare)
    assert rewritten("a.rst", source, "提", "题") == source.replace("提", "题")


@pytest.mark.parametrize(
    "source",
    [
        "问提\n====\n\n见 `问提`_ 和 问提_",
        "`问提 <a>`_ 和 `问提`_",
        ".. glossary::\n\n   问提\n      甲\n\n:term:`问提` :guilabel:`问提` `问提` _`问提`",
        ":tags: 问提\n:问提: 甲",
        "``码``问提",
    ],
)
def test_names_and_doubtful_text_are_checked_but_not_changed(source):
    assert "".join(texts("a.rst", source)).count("问提") == source.count("问提")
    assert rewritten("a.rst", source, "提", "题") == source


def test_the_directives_and_roles_of_sphinx():
    source = (
        ".. toctree::\n   :caption: 甲\n\n   码\n   乙 <码>\n\n"
        ".. code-block:: c\n   :caption: 丙\n\n   码\n\n"
        ".. py:function:: 码(a)\n\n   丁\n\n   :param a: 戊\n\n"
        ".. versionadded:: 1.0 己\n\n.. only:: 码\n\n   .. seealso:: 庚 :ref:`辛 <码>` :doc:`码`\n"
    )
    assert re.findall("[一-鿿]", "".join(texts("a.rst", source))) == list("甲乙丙丁戊己庚辛")
    assert open_text("a.rst", source).unread == {Unread.SYNTAX: 7}


def test_what_is_not_read_is_counted():
    source = ".. mine:: 一\n\n   二三\n\n:red:`四`\n\n"
    source += ".. chinese-nlp: off\n\n五\n\n.. chinese-nlp: on\n\n六"
    document = open_text("a.rst", source)
    assert [passage.text for passage in document.passages] == ["六"]
    assert document.unread == {Unread.UNKNOWN_MARKUP: 4, Unread.SWITCHED_OFF: 1}


def test_an_unclosed_tag_in_raw_html_gets_a_warning():
    document = open_text("a.rst", ".. raw:: html\n\n   <p>甲</p>\n   <!-- 乙\n\n丙")
    assert [(warning.line, warning.code) for warning in document.warnings] == [(4, "unclosed")]


def test_deep_nesting_is_refused():
    with pytest.raises(InputError, match=r"a.rst:2: nested deeper than the limit of 50"):
        open_text("a.rst", "\n" + "- " * 1000 + "甲")
