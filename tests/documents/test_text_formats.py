"""What each text format reads as prose, and how an edit is written into it."""

import pytest

from chinese_nlp_plugin.documents import opening
from chinese_nlp_plugin.documents.opening import (
    choose_format,
    open_document,
    open_text,
    read_document,
)
from chinese_nlp_plugin.errors import InputError
from tests.documents.editing import corrections, replacing, rewritten, texts

CUE = "1\n00:00:01,000 --> 00:00:02,000\n"
VTT = "WEBVTT 标题\n\nNOTE 注\n\n名\n00:01.000 --> 00:02.000\n"

READINGS = [
    ("a.txt", "这个问\n提。\n下一段\n\n再一段", ["这个问\n提。", "下一段", "再一段"]),
    ("a.txt", "标题\n　　正文\n续\n- 项\n  续\n2. 项", ["标题", "正文\n续", "- 项\n续", "2. 项"]),
    ("a.txt", "他说：“好。\n再见。”\n> 引\n> 文", ["他说：“好。\n再见。”", "引\n文"]),
    ("a.md", "---\ntitle: 码\n---\n# 标题 {#码}\n", ["标题"]),
    ("a.md", "+++\na = '码'\n+++\n甲\n\n---\n乙\n\n丙\n---\n", ["甲", "乙", "丙"]),
    ("a.md", "> [!NOTE]\n> 问**提**和\n> [链](码)接", ["问提和\n链接"]),
    ("a.md", "用`码`和$码$<http://a.b/码>\n\n    码\n\n```\n码\n```", ["用￼和￼￼"]),
    ("a.md", "甲&amp;\\*乙  \n丙[^码]\n\n[^码]: 注", ["甲&*乙\n\n丙￼", "注"]),
    ("a.md", "|甲|乙|\n|-|-|\n|丙|![丁](码)|\n\n- [x] 戊", ["甲", "乙", "丙", "￼丁￼", "戊"]),
    ("a.md", "::: tip 甲{{ a_b_ '码' }}[[码|乙]]", ["甲￼乙"]),
    ("a.md", "> <p\n> title='码'>问\n> 提</p>\n\n提到<code>码\n\n好", ["问\n提", "提到￼", "好"]),
    ("a.md", "<div><pre>\n码\n\n码\n\n码\n</pre></div>\n\n好", ["好"]),
    (
        "a.html",
        "<title>题</title><style>码</style><p>问<b>提</b>\n  好<p>二",
        ["题", "问提\n好", "二"],
    ),
    ("a.html", "<p>甲&# &#38382;<![x]><i>乙</i><code><code>码</code>码</code>", ["甲&# 问乙￼"]),
    ("a.html", "<ruby>汉<rp>(<rt>码<rp>)</ruby>字<br>行。<br>段", ["汉字\n\n行。", "段"]),
    ("a.html", "<a>首页</a><a>关于</a>{% if 码 %}", ["首页￼关于￼"]),
    ("a.tex", "\\LaTeX是好问\\emph{提}，50\\%的问% 码\n  提", ["￼是好问提，50%的问提"]),
    ("a.tex", "甲\\url{a%20码}乙\\verb|$|丙\\href{a%码}{丁}$a$$b$", ["甲￼乙￼丙丁￼￼"]),
    ("a.tex", "\\begin{lstlisting}\n$码\n\\end{lstlisting}\n甲\\定理{码}", ["￼\n甲￼"]),
    ("a.tex", "\\lstnewenvironment{py}{}{}\n\n\\begin{py}{码\\end{py}甲", ["￼甲"]),
    ("a.tex", "\\newcommand{\\be}{\\begin{equation}}\\def\\a#1{码}\n\n甲", ["甲"]),
    ("a.tex", "\\setCJKmainfont[\n Bold=码]{码}\n\\section*[码]{题}\\label{码}甲", ["题", "甲"]),
    ("a.tex", "甲\\footnote{注}乙\\relax \n \n丙%\n\n丁", ["甲￼乙￼", "注", "丙", "丁"]),
    ("a.tex", "甲\\begin{align*}x\\in[0,1)码\\end{align*}乙", ["甲￼乙"]),
    ("a.tex", "\\begin{tabular}{>{$}c<{$}}甲&乙\\\\[2pt]丙\\end{tabular}", ["甲", "乙", "丙"]),
    ("a.srt", f"{CUE}{{\\an8}}<i>问</i> \n 提\n{CUE}甲\n\n乙", ["问\n提", "甲", "乙"]),
    ("a.vtt", f"{VTT}<v 码>甲&amp;\n<ruby>乙<rt>码</rt></ruby>\n", ["甲&\n乙"]),
    ("a.py", '#!/码\n"""问\n提。\n\n>>> 码\n码\n\n用`码`"""\nx = "# 码"', ["问\n提。", "用￼"]),
    ("a.py", 'f(\n    """码"""\n)\n# 问\n# 提\nx = 1\n# 末', ["问\n提", "末"]),
    ("a.c", '#include "码"\n#if 0\n码;\n#endif\n/* 问\n * 提 */ int x; // 末', ["问\n提", "末"]),
    ("a.c", "// 甲\n \n\n\n// 乙\n\nx; /* 丙\n\n\n丁 */ y = '码';", ["甲", "乙", "丙", "丁"]),
    ("a.rs", "/// 问\n/// 提\n/// ```\n/// 码\n/// ```\nfn a() {}", ["问\n提"]),
]


@pytest.mark.parametrize(("name", "source", "expected"), READINGS)
def test_only_prose_is_read_whatever_the_line_ends(name, source, expected):
    for ending in ("\n", "\r\n", "\r"):
        assert texts(name, source.replace("\n", ending)) == expected


@pytest.mark.parametrize(
    ("extensions", "source"),
    [
        ("c cpp cs dart go java js jsx kt proto rs scala swift ts tsx", 'x = "// 码"; // 注释'),
        ("jl pl py r rb sh toml", 'x = "# 码" # 注释'),
        ("css scss", 'a { content: "/* 码 */" } /* 注释 */'),
        ("lua sql", "x = '-- 码' -- 注释"),
        ("php", '<?php $x = "# 码"; /** 注释 */'),
        ("yml", '"# 码": 1 # 注释'),
    ],
)
def test_each_language_gives_its_comments(extensions, source):
    for extension in extensions.split():
        assert texts(f"a.{extension}", source) == ["注释"], extension


def test_lines_are_read_as_they_stand():
    assert texts("a", " 问\r\n提 \n\n...", join_lines=False) == [" 问", "提 ", "..."]


@pytest.mark.parametrize(
    ("name", "comment"),
    [
        ("a.txt", "# {}"),
        ("a.md", "<!-- {} -->"),
        ("a.md", "[//]: # ({})"),
        ("a.html", "<!-- {} --><p>"),
        ("a.tex", "% {}"),
        ("a.srt", "{{{}}}"),
    ],
)
def test_comments_switch_checking(name, comment):
    off, on = comment.format("chinese-nlp: off"), comment.format("chinese-nlp: on")
    source = "\n\n".join(["甲", off, "乙", on, "丙"])
    assert texts(name, source) == ["甲", "丙"]
    assert "乙" in texts(name, source, switches=False)


def test_a_switch_counts_only_in_a_comment():
    assert texts("a.md", "`<!-- chinese-nlp: off -->`\n\n甲") == ["甲"]
    assert texts("a.py", 'x = "chinese-nlp: off"  # 甲\n# chinese-nlp: off\n# 乙') == ["甲"]
    assert texts("a.vtt", f"NOTE chinese-nlp: off\n\n{VTT}甲") == []


@pytest.mark.parametrize(
    ("name", "source", "old", "new", "expected"),
    [
        ("a.md", "登**陆系**统", "登陆系统", "注册平台", "注**册平**台"),
        ("a.md", "顺**序**", "顺序", "序顺", "序**顺**"),
        ("a.md", "**问**提", "问提", "难题目", "**难**题目"),
        ("a.md", "> 问\r\n> 提", "问\n提", "难\n题", "> 难\r\n> 题"),
        ("a.md", "`a`问", "(?=问)", "的", "`a`的问"),
        ("a.md", "学语言", "语言", "C#与R&D", "学C#与R&D"),
        ("a.html", "<p>甲和乙", "和", "<&>", "<p>甲&lt;&amp;&gt;乙"),
        ("a.tex", "五成\\footnote{五成}五成", "成", "0%", "五0\\%\\footnote{五0\\%}五0\\%"),
    ],
)
def test_edits_are_written_around_markup(name, source, old, new, expected):
    assert rewritten(name, source, old, new) == expected


@pytest.mark.parametrize(
    ("name", "source", "old", "new"),
    [
        ("a.txt", "问\n提", "问\n提", "问题"),
        ("a.md", "好的**的**", "的的", "的"),
        ("a.md", "说**你好**世界", "好", "好，"),
        ("a.md", "的# 甲", "的", ""),
        ("a.md", "甲`a`乙", "甲.", "丙丁"),
        ("a.md", "[问提]\n\n[问提]: a", "提", "题"),
        ("a.md", "[问提]\n\n[问题]: a", "提", "题"),
        ("a.md", "| |\n|-|\n|甲乙|", "甲", "甲|"),
        ("a.md", "[[问提]]", "提", "题"),
        ("a.html", "问&#25552;", "提", "题"),
        ("a.html", "甲<的b>", "的", ""),
        ("a.tex", "甲\n的\n乙", "的", ""),
        ("a.tex", "甲乙", "乙", "\\input"),
        ("a.srt", f"{CUE}的\n乙", "的", ""),
        ("a.c", "/* 甲乙 */", "甲", "*/"),
        ("a.py", '"""甲乙"""', "乙", '"'),
    ],
)
def test_an_edit_that_would_change_markup_becomes_a_suspect(name, source, old, new):
    document = open_text(name, source)
    [passage] = document.passages
    correction = replacing(passage, old, new)
    kept = document.writable(passage, correction)
    assert (kept.corrected, kept.edits) == (passage.text, ())
    assert kept.suspects == correction.edits != ()
    assert document.splices(passage, correction.edits[0]) is None
    with pytest.raises(InputError, match=rf"{name}:\d: these edits would change the markup"):
        document.apply([correction])


def test_edits_that_are_safe_alone_are_judged_together():
    assert rewritten("a.md", "好**的的**", "的", "") == "好**的**"


def test_places_count_code_points_and_every_line_end():
    document = open_document("a.md", "\ufeff甲\r\n\r> 𠮷**问**提".encode())
    passage = document.passages[1]
    assert [document.place(passage, at) for at in range(4)] == [(3, 3), (3, 6), (3, 9), (3, 10)]
    start, end = passage.source_span(1, 3)
    assert document.source[start:end] == "问**提"


def test_a_file_keeps_its_encoding():
    document = open_document("a.md", "# 問提\r\n".encode("big5"), "big5")
    assert document.apply(corrections(document, "提", "題")) == "# 問題\r\n".encode("big5")
    with pytest.raises(InputError, match=r"a\.md:1: big5 has no 题"):
        document.apply(corrections(document, "提", "题"))


def test_the_extension_names_the_format_and_else_the_editor():
    formats = [choose_format(name).name for name in ("a/B.MD", "a.png", "README")]
    assert formats == ["markdown", "unknown", "unknown"]
    assert choose_format("Untitled-1", "shellscript").name == "bash"
    assert texts("Untitled-1", "`码`甲", format=choose_format("Untitled-1", "markdown")) == ["￼甲"]
    assert texts("Untitled-1", "`甲`", format=choose_format("Untitled-1", "unheard-of")) == ["`甲`"]


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("a.tex", "甲\n\n\\emph{乙\n丙", "a.tex:3: braces or maths are not balanced"),
        ("a.tex", "甲\n价$5\n\n丙", "a.tex:2: braces or maths"),
        ("a.tex", "{" * 5000, "nested too deeply"),
        ("a.html", "<p>甲\n<!-- 乙", "a.html:2: a tag, script or comment is never closed"),
        ("a.doc", "甲", "save it as .docx"),
        ("a.md", "甲" * 400_000, "a.md: the file is larger than the limit of 1 MiB"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_files_are_refused(tmp_path, monkeypatch, name, source, message):
    monkeypatch.setattr(opening, "MAX_TEXT_BYTES", 1 << 20)
    (tmp_path / name).write_bytes(source.encode())
    with pytest.raises(InputError, match=message):
        read_document(tmp_path / name)
