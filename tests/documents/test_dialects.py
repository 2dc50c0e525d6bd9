"""Syntax that a plain parser takes for prose. 码 is never prose."""

import pytest

from chinese_nlp_plugin.documents.formats import comments
from chinese_nlp_plugin.documents.opening import open_text
from chinese_nlp_plugin.errors import InputError
from tests.documents.editing import rewritten, texts

FRONT_MATTER = [
    "---\n\n# 码\n码: [码, 码]\n\n---\n",
    "\n---\ntitle: 码\n...\n",
    "---js\n{ title: '码' }\n---\n",
    "title: 码\ntags:\n- 码\n\n码: 码\n---\n",
    '"title": "码",\n"tags": ["码"]\n;;;\n',
    ';;;\n"title": "码"\n;;;\n',
    '{\n"title": "码",\n"menu": {\n"a": "码"\n},\n\n"b": "码"\n}\n',
    '{"title": "码"}\n',
    "Title: 码\nTags: 码, 码\n    码\n\n",
    "% 码\n% 码\n\n",
    "<!-- 码 -->\n\n---\nlayout: 码\ntags:\n  - 码\n---\n",
]
MARKDOWN = [
    ("Note: 甲\n\n乙", ["Note: 甲", "乙"]),
    ("Q: 甲\n\n# 乙\n\n---", ["Q: 甲", "乙"]),
    ("注意: 甲\n---\n乙", ["注意: 甲", "乙"]),
    ("---\n\n甲\n\n---\n乙", ["甲", "乙"]),
    # Hugo, Hexo and Jekyll
    ("{{< highlight go >}}\n码\n\n# 码\n{{< /highlight >}}\n甲", ["甲"]),
    ("{% codeblock 码 %}\n{{ 码 }}\n\n码\n{% endcodeblock %}\n甲", ["甲"]),
    ("{{< unheard-of >}}码{{< /unheard-of >}}甲", ["￼甲"]),
    ("{% note info %}\n甲\n{% endnote %}\n{{% steps %}}\n乙\n{{% /steps %}}", ["甲", "乙"]),
    ('{{< tab codelang="sh" >}}\n码\n{{< /tab >}}\n{{< tab >}}\n甲\n{{< /tab >}}', ["甲"]),
    ('{{< figure\n\n  title="码" >}}\n甲[乙]({{< ref "码" >}})', ["甲乙"]),
    ("`{% raw %}`甲\n\n```\n{% raw %}\n```\n乙`{% endraw %}`", ["￼甲", "乙￼"]),
    # Maths
    ("甲\\(码(码,码)\\)乙\\\\(码\\\\)丙\\[码=1\\]丁$ 码^2 $", ["甲￼乙￼丙￼丁￼"]),
    ("\\[\n码\n\n- 码\n\\]\n甲\n$$\n码\n=\n\n码\n$$\n乙", ["甲", "乙"]),
    ("> \\begin{align}\n> 码\n> \\end{align}\n> 甲", ["甲"]),
    ("\\[注意\\]甲$5，乙$6", ["[注意]甲$5，乙$6"]),
    # Pandoc, Quarto and MyST
    ("甲[见 @码, 码; -@码]乙 @fig:码 丙\\@ref(码)", ["甲￼乙 ￼ 丙￼"]),
    ('![甲](a){#码 alt="码"}\n[乙]{.码}丙', ["￼甲￼\n[乙]￼丙"]),
    ('::: {.note title="码"}\n甲\n:::\n\n:::{math}\n码\n:::\n(码)=\n乙', ["甲", "乙"]),
    ("甲:tada:乙 10:30:45", ["甲￼乙 10:30:45"]),
    # Obsidian
    ("![[码.png|码]]甲 #码/码 乙[码:: 码]丙%%码%%C#和", ["￼甲 ￼ 乙￼丙￼C#和"]),
    ("码:: 码\n- 码:: 码\n\n%%\n码\n\n码\n%%\n> [!码]- 甲", ["￼- 甲"]),
    ("|甲|\n|-|\n|[[码\\|乙]]|", ["甲", "乙"]),
    # VitePress, VuePress, Docusaurus and Docsify
    ("<<< @/码.js{1}\n@[code](码)\n<!--@include: 码-->\n\n!> 甲", ["甲"]),
    (":::tip[甲]\n乙\n:::\n::: mermaid\n码\n:::\n::: 码\n@tab 码\n丙", ["[甲]", "乙", "丙"]),
    ('<Demo @click="f(\'码\')" #码\n\n  :a="码" />\n\n甲', ["甲"]),
    ("import A from './码'\nexport const a = {\n\n  b: '码' }\n\n甲<A b={['码']} />", ["甲￼"]),
    ("<div>\n甲`码`\n```\n码\n```\n</div>", ["甲￼\n￼"]),
    ("{a.map(b => (\n  <i>码</i>\n))}\n\n{/* chinese-nlp: off */}\n\n码", []),
    ("export default 命令，用@Bean注解", ["export default 命令，用￼注解"]),
    (":warning: Vue 甲\n\n??? 乙\n\n!!! 码\n\n    丙", ["￼ Vue 甲", "??? 乙", "丙"]),
    ("如果 a<b 而且 c>d 就好", ["如果 a<b 而且 c>d 就好"]),
    # MkDocs
    ('!!! note "甲`码`"\n\n    乙\n\n        码\n\n    丙\n丁', ["甲￼", "乙", "丙\n丁"]),
    ('=== "码"\n\n    ???+ tip\n\t\t甲\n\n    ```\n    码\n    ```', ["甲"]),
    ("1. 甲\n\n    !!! note\n\n        乙\n\n> !!! tip\n>     丙", ["甲", "乙", "丙"]),
    ('--8<-- "码.md"\n*[码]: 码\n/// tip | 甲\n乙\n///\n{!码.md!}', ["甲", "乙"]),
    ("```\n!!! note\n    码\n```\n\n    !!! note\n        码", []),
    # Struck and hidden text
    ("甲~~码**码**~~乙~~码，~~丙<del>码</del>丁", ["甲￼乙￼丙￼丁"]),
    ('<div hidden>\n\n码\n\n</div>\n\n甲<span lang="ja">码</span>', ["甲￼"]),
]
MDX = [
    ("import {\n  a,\n\n  b } from '码'\nexport default () => <p>It's 码</p>\n\n甲", ["甲"]),
    ("export const a = `\n\n码${`码`}`\n\n甲{/* 码 */}乙{a ? '}码' : /}码/}丙", ["甲￼乙￼丙"]),
    ('<A\n  a={[{ b: "码" },\n\n <b>码\'</b>]}\n  {...码}\n  c="码\n\n码"\n>\n甲\n</A>', ["甲"]),
    (
        "<A>\n    <B>\n        问**提**\n        好`码`\n\n        - 乙\n    </B>\n</A>",
        ["问提\n好￼", "乙"],
    ),
    ("- ```js\n  码\n  ```\n\n<A>\n      ```\n      {码\n      ```\n</A>\n甲", ["甲"]),
    ("问<b>提</b><code>码</code><CodeBlock>码</CodeBlock><s>码</s>", ["问提￼￼￼"]),
    ("<p style={{display: 'none'}}>码</p>\n<!-- 码 -->\n$a_{码}$甲 < 乙", ["￼甲 < 乙"]),
    ('{#if a}\n甲\n{/if}\n乙\n\n> <A\n> b="码"\n> />\n> 丙', ["甲", "乙", "丙"]),
    ("甲{码\n\n乙\\{丙", ["甲￼", "乙{丙"]),
]
HTML = [
    ("<p>甲<del>码</del><s>码</s>乙<ins>丙</ins>", ["甲￼￼乙丙"]),
    ('<p hidden>码<p>甲<img hidden>乙<b style="display: none">码</b>', ["甲￼乙￼"]),
    ("<ul><li hidden>码<ul><li>码</ul><li>甲<li hidden>码</ul>乙", ["甲", "乙"]),
    ('<html lang="en"><p>甲<p lang="ja-JP">码<i lang="zh">乙</i>码<p>丙', ["甲", "乙￼", "丙"]),
    ('<script>a = "{{"</script>甲}}', ["甲}}"]),
    ('<div class="mermaid">码</div>甲\\(码\\)$$码$$', ["甲￼￼"]),
    ('甲<?php $a->b("码") ?><% f("<码>") %>${码}{{ f({码: 1}) }}', ["甲￼￼￼￼"]),
]
LATEX = [
    ("\\begin{forest}[码, draw]\\end{forest}甲\\sout{码}", ["￼甲￼"]),
    ("\\begin{tikzpicture}\\begin{tikzpicture}\\end{tikzpicture}码\\end{tikzpicture}", []),
    ("\\tikz[a] \\node at (码,1) {码};甲\\Tree [.码 [.码 码 ] ]乙", ["￼甲￼乙"]),
    ("\\input 码/码.tex\n\n\\iffalse 码\\fi 甲", ["￼甲"]),
    ("\\cabstract{甲}\\bicaption[码]{乙}{Yi}\\ckeywords{码,码}", ["甲", "乙", "Yi"]),
    ("\\begin{tcolorbox}\n [title=码, a={[码]}]\n甲\\end{tcolorbox}", ["甲"]),
    ("\\MakeShortVerb{\\|}\n\n\\begin{tabular}{|c|}甲|$码|\\end{tabular}", ["甲￼"]),
    ("\\begin{pythoncode}\n$码\n\\end{pythoncode}甲", ["￼甲"]),
]
CODE = [
    ("sh", "cat <<\"A\" <<-'B C'\n# 码\nA\n\t# 码 '\n\tB C\n# 甲\necho $((1<<2)) # 乙"),
    ("pl", "print <<~A; # 甲\n# 码\n  A\n# 乙\n__DATA__\n# 码"),
    ("php", "<?php f(<<<'A'\n# 码\n  A); // 甲\nf(); # 乙"),
    ("rb", "f(<<~A) # 甲\n# 码\nA\n# 乙"),
    ("sql", "f('it\\'s', '\n-- 码'); -- 甲\n/*!1 码 */ `-- 码` $a$ -- 码 $a$ --乙"),
    ("sql", "-- 甲\n\n-- 乙\nf('C:\\', '\n-- 码');"),
    ("jsx", "a = <p>It's\n// 码 {/* 甲 */}</p>;\nb = 'http://码'; // 乙"),
    ("js", "a = /[/*]码/ / 2; // 甲\nif (a) /'/.f(`${`//码`}\n//码`); // 乙"),
    ("tsx", "f = <T,>(a: T) => a! / 2; // 甲\nlet g: <T>(a) => T; <A<B> /* 乙 */ b='//码' />"),
    ("c", '#define A "http://码"\n// 甲\nint a; // 乙'),
    ("kt", '// 甲\na = "${f("a//码")}"\n// 乙'),
    ("swift", 'a = #"a"//码"# // 甲\nb() // 乙'),
    ("r", 'a = r"(a"#码)" # 甲\nb() # 乙'),
    ("go", "// 甲\n// @Tags 码,码\n//go:embed 码\n\n// 乙\n// Output:\n// 码"),
    ("java", '/** 甲\n * @Api(\n *   a="码"\n * )\n * @author 码\n * 乙 */'),
]
READINGS = [
    *[("a.md", f"{front_matter}甲", ["甲"]) for front_matter in FRONT_MATTER],
    *[("a.md", *case) for case in MARKDOWN],
    *[("a.mdx", *case) for case in MDX],
    *[("a.html", *case) for case in HTML],
    *[("a.tex", *case) for case in LATEX],
    *[(f"a.{extension}", source, ["甲", "乙"]) for extension, source in CODE],
]


@pytest.mark.parametrize(("name", "source", "expected"), READINGS, ids=range(len(READINGS)))
def test_syntax_is_not_read_and_the_prose_around_it_is(name, source, expected):
    for ending in ("\n", "\r\n"):
        assert texts(name, source.replace("\n", ending)) == expected, source


def test_an_unknown_environment_is_read_but_not_written():
    source = "\\newtheorem{定理}{x}\\begin{定理}提\\end{定理}\\begin{a}提\\emph{提}\\end{a}提"
    assert texts("a.tex", source) == ["提", "提提", "提"]
    expected = "\\newtheorem{定理}{x}\\begin{定理}题\\end{定理}\\begin{a}提\\emph{提}\\end{a}题"
    assert rewritten("a.tex", source, "提", "题") == expected


def test_an_ascii_mark_in_source_code_is_not_written():
    assert rewritten("a.py", "# 问提,很严重。", ",", "，") == "# 问提,很严重。"
    assert rewritten("a.py", "# 问提,很严重。", "提", "题") == "# 问题,很严重。"


@pytest.mark.parametrize("source", ["甲 的#乙", "甲:的smile:", "!!!的 note", "甲[的@a]"])
def test_an_edit_makes_no_syntax_of_a_dialect(source):
    assert rewritten("a.md", source, "的", "") == source


@pytest.mark.parametrize(
    ("name", "comment"),
    [
        ("a.md", "<!-- {} -->"),
        ("a.md", "[//]: # ({})"),
        ("a.mdx", "{{/* {} */}}"),
        ("a.html", "<!--{}-->"),
        ("a.tex", "% {}"),
        ("a.py", "# {}"),
        ("a.txt", "{}"),
    ],
)
def test_a_switch_that_is_unknown_or_left_off_gets_a_warning(name, comment):
    words = ["off", "on", "ignore", "off-next-line", "off"]
    source = "\n\n".join(f"# 甲\n\n{comment.format(f'chinese-nlp: {word}')}" for word in words)
    advice = "is not a switch; use 'chinese-nlp: off' and 'chinese-nlp: on'"
    document = open_text(name, source)
    assert list(map(str, document.warnings)) == [
        f"{name}:11: 'chinese-nlp: ignore' {advice}",
        f"{name}:15: 'chinese-nlp: off-next-line' {advice}",
        f"{name}:19: 'chinese-nlp: off' has no 'chinese-nlp: on', so nothing after it is checked",
    ]
    assert sum(passage.text.count("甲") for passage in document.passages) == 4
    assert not open_text(name, source, switches=False).warnings


def test_a_mention_of_the_program_is_no_switch():
    assert not open_text("a.txt", "chinese-nlp: 校对工具\n运行 chinese-nlp: proofread").warnings


def test_what_would_take_quadratic_time_is_refused(monkeypatch):
    with pytest.raises(InputError, match=r"a\.mdx:\d+: too many braces, tags or blocks"):
        open_text("a.mdx", "{甲\n\n" * 2000)
    monkeypatch.setattr(comments, "SECONDS_AT_THE_START", -1)
    with pytest.raises(InputError, match=r"a\.pl:1: the code is too slow to read"):
        open_text("a.pl", "s{" * 100 + "甲")
    assert len(texts("a.js", "/* " * 50_000 + "甲")) == 1
