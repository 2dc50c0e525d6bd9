"""The same errors are planted in prose and in syntax, and every one that is read is corrected.

In a template, "§" is prose and "¤" is syntax. A second parser must find the same structure
afterwards, with all of the syntax as it was and all of the prose corrected.
"""

import json
import random
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing

import lxml.html
import markdown
import pytest
import tree_sitter
import tree_sitter_javascript
import yaml
from markdown_it import MarkdownIt
from mdit_py_plugins import amsmath, attrs, container, dollarmath, front_matter, texmath
from pylatexenc import latexwalker

from chinese_nlp_plugin.documents.opening import open_text
from chinese_nlp_plugin.results import Edit
from chinese_nlp_plugin.text.editing import apply_edits

SEEDS = 40
MISTAKES = ["问提", "这个问提,很大", "问提:很大", "问提(很大)吗", "问提?很大", "是;问提"]
CORRECTIONS = str.maketrans("提,:()?;", "题，：（）？；")
PLANTED = re.compile(r"提|(?<=[一-鿿])[,:()?;](?=[一-鿿])")
JAVASCRIPT = tree_sitter.Parser(tree_sitter.Language(tree_sitter_javascript.language()))


def without_prose(text):
    """Prose is planted between 始 and 终, which syntax never has."""
    return re.sub("始[^终]*终", "§", text)


def html_tree(source):
    root = lxml.html.fromstring(f"<div>{source}</div>")
    return without_prose(lxml.html.tostring(root, encoding="unicode"))


def markdown_tree(source):
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.use(front_matter.front_matter_plugin).use(attrs.attrs_plugin).use(amsmath.amsmath_plugin)
    parser.use(dollarmath.dollarmath_plugin).use(texmath.texmath_plugin, delimiters="brackets")
    tokens = parser.use(container.container_plugin, "tip").parse(source)
    settings = [yaml.safe_load(token.content) for token in tokens if token.type == "front_matter"]
    return settings, without_prose(json.dumps([t.as_dict() for t in tokens], ensure_ascii=False))


def mkdocs_tree(source):
    parser = markdown.Markdown(extensions=["admonition", "attr_list", "abbr", "meta"])
    return without_prose(parser.convert(source)), parser.Meta


def javascript_tree(source):
    def shape(node):
        assert not node.is_error, source
        return node.type, [*map(shape, node.children)] or without_prose(node.text.decode())

    return shape(JAVASCRIPT.parse(source.encode()).root_node)


def mdx_tree(source):
    """The blocks that are used here are JavaScript as they stand, or inside a fragment."""
    blocks = re.split(r"(?:\r?\n){3}", source)
    return [javascript_tree(b if re.match("import|export", b) else f"<>{b}</>") for b in blocks]


def latex_tree(source):
    nodes = latexwalker.LatexWalker(source, tolerant_parsing=False).get_latex_nodes()[0]
    return [(type(node), without_prose(node.latex_verbatim())) for node in nodes]


def sql_results(source):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(f"CREATE TABLE t (a);\n{source}")
        return database.execute("SELECT * FROM t").fetchall()


def shell_output(source):
    if shutil.which("bash") is None:
        pytest.skip("bash is not installed")
    script = source.replace("\r", "").encode()
    return subprocess.run(["bash"], input=script, capture_output=True, check=True).stdout


# For each dialect: a file's name, its second parser, what it may start with, and its blocks.
DIALECTS = {
    "markdown": (
        "a.md",
        markdown_tree,
        ["", "---\ntags: [¤]\n---", "---\n\ntitle: ¤\n\n---"],
        [
            *["§\\(¤\\)§$¤$", "\\[\n¤\n\\]", "$$\n¤\n$$", "\\begin{align}\n¤\n\\end{align}"],
            *["§~~¤~~§", '![§](a){alt="¤"}', "::: tip §\n§\n:::", "§[@a, ¤]§:tada:", "![[¤]]"],
            *["{% mermaid %}\n¤\n\n¤\n{% endmermaid %}", "{% note %}\n§\n{% endnote %}"],
            *['- §\n  {{< a b="¤" >}}', "> §\n> 状态:: ¤", "<<< ¤", "|§|\n|-|\n|[[¤\\|§]]|"],
            *["```\n{% a %}¤\n```", '§<i lang="ja">¤</i>', "<!-- ¤ -->"],
        ],
    ),
    "mkdocs": (
        "a.md",
        mkdocs_tree,
        ["", "Title: ¤\nTags: ¤"],
        [
            *['!!! note "§"\n    §\n\n        ¤', "!!! tip\n\n    §`¤`\n\n    !!! a\n        §"],
            *['§\n{: title="¤" }', "*[¤]: ¤", '=== "¤"\n\n    §', '--8<-- "¤"', "# §"],
        ],
    ),
    "mdx": (
        "a.mdx",
        mdx_tree,
        ["import A from './¤'"],
        [
            *['export const a = {\n  b: "¤",\n\n  c: [`¤`],\n};', "§{f('¤', <b>¤</b>)}§"],
            *['<A\n  b={[{ c: "¤" }]}\n  d="¤"\n/>', "<A>\n    <B c='¤'>\n\n    §\n    </B>\n</A>"],
            *["{/* ¤ */}", "- §<code>¤</code>", "<A b={() => a > '¤'}>§</A>", "# § {`¤`}"],
        ],
    ),
    "html": (
        "a.html",
        html_tree,
        [""],
        [
            *["<p>§<del>¤</del>§</p>", "<p hidden>¤<p>§</p>", '<p lang="ja">¤</p>', "<p>§\\(¤\\)"],
            *['<div lang="en" title="¤">§</div>', "<ul><li hidden>¤<li>§</ul>", "<p>{{ ¤ }}§"],
        ],
    ),
    "latex": (
        "a.tex",
        latex_tree,
        [""],
        [
            *["\\cabstract{§}", "\\bicaption{§}{A}", "\\input ¤", "§\\sout{¤}\\mine[¤]{¤}§"],
            *["\\begin{forest}[¤]\\end{forest}", "\\begin{mine}¤\\end{mine}", "§\\tikz\\node{¤};"],
            *["\\begin{theorem}[¤]§\\footnote{§}\\end{theorem}", "§% ¤"],
        ],
    ),
    "jsx": (
        "a.jsx",
        javascript_tree,
        ["// §"],
        [
            *["a = <p>It's\n// ¤ {/* § */}</p>;", "a = 'http://¤'; // §", "// @Tags ¤"],
            *["a = `\n// ¤${b /* § */}`;", "a = b / c; /* § */ d = /[/*]¤/;", "/**\n * §\n */"],
        ],
    ),
    "sql": (
        "a.sql",
        sql_results,
        ["-- §"],
        ["INSERT INTO t VALUES ('it''s\n-- ¤'); -- §", "/* § */ SELECT 1 AS `-- ¤`;"],
    ),
    "shell": (
        "a.sh",
        shell_output,
        ["# §"],
        ['cat <<"A"\n# ¤\nA', "cat <<-\\B # §\n\t# ¤ '\n\tB", "echo '\n# ¤' # §"],
    ),
}


def planted(template, rng, fixes_marks):
    """A source with errors everywhere, and that source with those of its prose corrected."""
    wrong = right = ""
    for part in re.split("([§¤])", template):
        mistake = rng.choice(MISTAKES)
        if part == "§":
            mended = mistake.translate(CORRECTIONS) if fixes_marks else mistake.replace("提", "题")
            wrong, right = f"{wrong}始{mistake}终", f"{right}始{mended}终"
        else:
            text = mistake.replace("?", ",") if part == "¤" else part
            wrong, right = wrong + text, right + text
    return wrong, right


def corrected(name, source):
    document = open_text(name, source)
    corrections = []
    for passage in document.passages:
        found = PLANTED.finditer(passage.text)
        edits = [Edit(*m.span(), m[0], m[0].translate(CORRECTIONS), 1.0) for m in found]
        corrections.append(document.writable(passage, apply_edits(passage.text, edits)))
    return document.corrected_source(corrections)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_all_the_prose_is_corrected_and_nothing_else(dialect):
    name, tree, heads, blocks = DIALECTS[dialect]
    for seed in range(SEEDS):
        rng = random.Random(seed)
        template = "\n\n\n".join([rng.choice(heads), *rng.choices(blocks, k=6)]).lstrip() + "\n"
        template = template.replace("\n", rng.choice(["\n", "\r\n"]))
        wrong, right = planted(template, rng, fixes_marks=dialect not in ("jsx", "sql", "shell"))
        written = corrected(name, wrong)
        assert written == right
        assert tree(written) == tree(wrong)
