"""Whatever the edits, another parser finds the same markup as before. 码 is never prose."""

import ast
import io
import random
import re
import tokenize

import lxml.html
import pytest
from markdown_it import MarkdownIt
from pylatexenc import latexwalker

from chinese_nlp_plugin.documents.opening import open_document
from chinese_nlp_plugin.text.editing import apply_edits
from tests.documents.editing import random_corrections

SEEDS = 60
WORDS = ["的", "问提", "我门", "你好，", "𠮷野", "结束。", "用a的", "第1个"]


def html_tree(source):
    root = lxml.html.fromstring(f"<div>{source}</div>")
    return [
        (str(node.tag), dict(node.attrib), len(node), (node.text or "").count("码"))
        for node in root.iter()
    ]


def markdown_tree(source):
    rendered = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source)
    return html_tree(re.sub(' alt="[^"]*"', "", rendered))


def latex_tree(source):
    def shape(nodes):
        found = []
        for node in nodes:
            name = getattr(node, "macroname", getattr(node, "environmentname", None))
            if isinstance(node, latexwalker.LatexCharsNode | latexwalker.LatexSpecialsNode):
                found += re.findall(r"码|\n\s*\n|^[&~]$", node.latex_verbatim())
            elif name is None or name not in "%&#$_{}":
                arguments = getattr(getattr(node, "nodeargd", None), "argnlist", [])
                children = [*filter(None, arguments), *getattr(node, "nodelist", [])]
                found.append((type(node).__name__, name, shape(children)))
        return found

    source = re.sub("\r\n?", "\n", source)
    return shape(latexwalker.LatexWalker(source, tolerant_parsing=False).get_latex_nodes()[0])


def subtitle_tree(source):
    cues = [cue.splitlines() for cue in re.split(r"\n\s*\n", source.replace("\r\n", "\n").strip())]
    tags = re.findall(r"<[^>]*>|\{[^}]*\}|-->", source)
    return [(cue[:2], len(cue)) for cue in cues], tags


def python_tree(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = node.value.value.count("码")
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    return ast.dump(tree), [token.type for token in tokens]


def c_tree(source):
    comment = r"/\*.*?\*/|//(?:\\\r?\n|[^\n])*"
    return re.sub(rf'("[^"]*")|{comment}', lambda match: match[1] or "@", source, flags=re.DOTALL)


# For each format: its reader, blocks, and inline markup. "@" is a word, and "§" some inline text.
FORMATS = {
    "a.md": (
        markdown_tree,
        [
            *["§\n\n", "§\n§\n\n", "# §\n\n", "§\n===\n\n", "> §\n> §\n\n", "- §\n  §\n- §\n\n"],
            *["1. §\n\n   §\n\n", "```\n码\n```\n\n", "---\n\n", "|§|§|\n|-|-|\n|§|@|\n\n"],
            *['<div title="码">\n@<i>@</i>\n</div>\n\n', "<!-- 码 -->\n\n", "[的]: 码\n\n"],
            "§  \n§\n\n",
        ],
        [
            *["@**问**@", "@*的*@", "@~~的~~@", "`码`@", '[@](码 "码")', "![@](码)", "[@]", "\\*@"],
            *["&amp;@", "<b>@</b>", "<code>码</code>@", "<http://a.b/码>@", "1的. @"],
        ],
    ),
    "a.html": (
        html_tree,
        [
            *[
                "<p>§</p>\n",
                "<ul><li>§<li>§</ul>",
                "<pre>码</pre>",
                "<!-- 码 -->",
                "<h1>§\n §</h1>",
            ],
            *['<script>a="<p>码"</script>', "<table><tr><td>§</td><td>§</td></tr></table>"],
        ],
        [
            *[
                "<b>@</b>",
                '<a href="码">@</a>',
                "&lt;@",
                "&#38382;",
                "<的b>",
                "&的lt;",
                "&#的",
                "<br>",
            ],
            *["<code>码</code>", '<img alt="码">', "<ruby>@<rt>码</rt></ruby>"],
        ],
    ),
    "a.tex": (
        latex_tree,
        [
            *["§\n\n", "§\n§\n§\n\n", "\\section{§}\\label{码}\n", "§% 码\n§\n\n"],
            "\\begin{itemize}\n\\item §\n\\end{itemize}\n",
            "\\begin{equation}码\\end{equation}\n",
            "\\begin{tabular}{cc}§&§\\\\ §&§\\end{tabular}\n",
        ],
        [
            *[
                "\\textbf{@}",
                "{\\bf @}",
                "$码$@",
                "\\cite{码}",
                "\\footnote{@}",
                "50\\%",
                "~",
                "``@''",
            ],
            *["\\LaTeX{}@", "\\verb|码|", "\\textcolor{码}{@}"],
        ],
    ),
    "a.srt": (
        subtitle_tree,
        ["7\n00:00:01,000 --> 00:00:02,000\n§\n\n", "8\n00:00:03,000 --> 00:00:04,000\n§\n§\n\n"],
        ["<i>@</i>", '<font face="码">@</font>', "{\\an8}@", "--的>"],
    ),
    "a.vtt": (
        subtitle_tree,
        ["码\n00:01.000 --> 00:02.000 line:0\n§\n§\n\n", "NOTE 码\n\n"],
        ["<v 码>@", "<c.red>@</c>", "&amp;@", "<00:01.500>@"],
    ),
    "a.py": (
        python_tree,
        [
            *["# §\n# §\n", 'x = "# 码"  # §\n', 'def f():\n    """§\n    §"""\n'],
            *['f(\n    """码"""\n)\n', 'x = \\\n"""码"""\n', "class A:\n    '''§'''\n"],
        ],
        ["`码`@", "\\n@", '"的"的"@'],
    ),
    "a.c": (
        c_tree,
        ["// §\n// §\nint x;\n", '/* §\n * § */ char *s = "// 码";\n', '#include "码.h"\n'],
        ["`码`@", "@*的/@", "@\\的"],
    ),
}


def random_source(blocks, inlines, rng):
    def inline_text(_):
        return "".join(rng.choice(["@", rng.choice(inlines)]) for _ in range(rng.randint(1, 3)))

    source = re.sub("§", inline_text, "".join(rng.choices(blocks, k=6)))
    source = re.sub("@", lambda _: rng.choice(WORDS), source)
    return source.replace("\n", rng.choice(["\n", "\r\n"]))


def han(passages):
    return re.sub("[^一-鿿𠮷]", "", "".join(passages))


@pytest.mark.parametrize("name", FORMATS)
def test_edits_change_the_prose_and_nothing_else(name):
    tree, blocks, inlines = FORMATS[name]
    written = 0
    for seed in range(SEEDS):
        rng = random.Random(seed)
        source = random_source(blocks, inlines, rng)
        encoding, mark = rng.choice([("utf-8", ""), ("utf-8", "\ufeff"), ("gb18030", "")])
        data = (mark + source).encode(encoding)
        document = open_document(name, data, encoding)
        assert not any("码" in passage.text for passage in document.passages), source
        assert document.apply(apply_edits(p.text, []) for p in document.passages) == data

        corrections = random_corrections(document, rng)
        edited = open_document(name, document.apply(corrections), encoding)
        assert tree(edited.source) == tree(source), (source, edited.source)
        assert edited.source.count("\r") == source.count("\r")
        wanted = han(correction.corrected for correction in corrections)
        assert han(passage.text for passage in edited.passages) == wanted, (source, edited.source)
        written += sum(len(correction.edits) for correction in corrections)
    assert written > 5 * SEEDS


@pytest.mark.parametrize("join_lines", [False, True])
def test_plain_text_changes_only_where_it_is_edited(join_lines):
    for seed in range(SEEDS):
        rng = random.Random(seed)
        parts = [*WORDS, "\n", "\r\n", "\r", "\n\n", "  ", "\u3000", "> ", "\u2028"]
        source = "".join(rng.choices(parts, k=30))
        document = open_document("a.txt", source.encode(), join_lines=join_lines)
        assert han(passage.text for passage in document.passages) == han(source)
        corrections = random_corrections(document, rng)

        expected = source
        for passage, correction in reversed(list(zip(document.passages, corrections, strict=True))):
            for edit in reversed(correction.edits):
                for start, end, text in reversed(document.splices(passage, edit)):
                    expected = expected[:start] + text + expected[end:]
        assert document.apply(corrections) == expected.encode()
        assert han(expected) == han(correction.corrected for correction in corrections)
        assert re.findall("[\r\n]", expected) == re.findall("[\r\n]", source)
