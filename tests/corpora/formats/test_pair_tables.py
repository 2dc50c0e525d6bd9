"""Pairs in tables as people save them: each is read rightly or refused, never taken for prose."""

import csv
import io
import random

import pytest

from chinese_nlp_plugin import InputError
from chinese_nlp_plugin.corpora.formats.spelling_corpora import read_clean_text, read_pairs
from chinese_nlp_plugin.corpora.records import Report
from tests import toy

PAIRS = [
    ("周末去看店影吧。", "周末去看电影吧。"),
    ("她每天天教英语。", "她每天教英语。"),
    ("下午开会。", "下午开会。"),
    ("他参了加比赛", "他参加了比赛。"),
]


def rows(template):
    return "".join(template.format(n=n, a=a, b=b) + "\n" for n, (a, b) in enumerate(PAIRS))


def read(tmp_path, name, text, reader=read_pairs, report=None):
    records = reader(toy.write(tmp_path / name, text), report or Report())
    return [(record.example.text, record.example.corrected) for record in records]


LAYOUTS = {
    "plain": rows("{a}|{b}"),
    "a title": "病句一览\n\n" + rows("{a}|{b}"),
    "a padded title": "病句一览|\n|\n" + rows("{a}|{b}"),
    "a title of two cells": "病句一览|第二版\nsource|target\n" + rows("{a}|{b}"),
    "a trailing delimiter": rows("{a}|{b}|"),
    "an empty first column": rows("|{a}|{b}"),
    "a label last": rows("{a}|{b}|1"),
    "an id and a Chinese label": rows("s{n}|{a}|{b}|有错"),
    "a header and a label": "Source|Target|label\n" + rows("{a}|{b}|0"),
    "target first": "tgt|src\n" + rows("{b}|{a}"),
    "correct first": "correct|wrong\n" + rows("{b}|{a}"),
    "correct first, in Chinese": "序号|正确句子|错误句子|错误类型\n" + rows("{n}|{b}|{a}|别字"),
    "only the target named": "修改后|学生作文\n" + rows("{b}|{a}"),
    "text as the target": "text|typo\n" + rows("{b}|{a}"),
    "a third version": "source|target|other\n" + rows("{a}|{b}|{a}"),
    "every text quoted": rows('{n}|"{a}"|"{b}"'),
    "spaces": rows(" {a} | {b} "),
    "joined files": "src|tgt\n" + rows("{a}|{b}").replace("\n", "\n\ufeffsrc|tgt\n", 1),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_with_each_delimiter(tmp_path, layout):
    for name in ("a.csv", "a.tsv", "a.txt"):
        for delimiter in "\t,;":
            text = LAYOUTS[layout].replace("|", delimiter)
            assert read(tmp_path, name, text) == PAIRS, (name, delimiter)


@pytest.mark.parametrize(("name", "delimiter"), [("a.csv", ","), ("a.csv", ";"), ("a.txt", "\t")])
def test_whatever_a_spreadsheet_writes_comes_back(tmp_path, name, delimiter):
    rng = random.Random(0)
    for _ in range(30):
        fillers = ["".join(rng.choices('甲乙",;\n ', k=rng.randint(0, 4))) for _ in PAIRS]
        fillers = [filler.replace(" \n", "\n") for filler in fillers]
        pairs = [(f"先{x}{a}", f"先{x}{b}") for x, (a, b) in zip(fillers, PAIRS, strict=True)]
        saved = io.StringIO()
        csv.writer(saved, delimiter=delimiter).writerows(pairs)
        assert read(tmp_path, name, saved.getvalue()) == pairs


def test_quotes_stay_in_a_tsv_that_no_spreadsheet_wrote(tmp_path):
    pairs = [('"好"他说到', '"好"他说道'), ('"没有结尾', '"没有结尾'), ('"对"', '"对"')]
    assert read(tmp_path, "a.tsv", "".join(f"{a}\t{b}\n" for a, b in pairs)) == pairs


def test_what_is_skipped_is_reported(tmp_path):
    report = Report()
    read(tmp_path, "a.csv", "病句一览\n原句,改正\n" + rows("{a},{b}"), report=report)
    assert report.counts() == {"skipped: a title above the table": 1, "skipped: a header line": 1}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", rows("{a},{b}") + "待续\n", ":5: expected 2 comma-separated columns, found 1"),
        ("a.txt", rows("{a},{b}") + "待续\n", ":5: expected 2 comma-separated columns, found 1"),
        ("a.csv", rows("{a},{b}") + "好,走,好,走\n", ":5: expected 2 comma-separated columns"),
        ("a.csv", rows("{a},{b}") + '"好,好\n再见,再见\n', ":5: the quotes of this row"),
        ("a.tsv", rows("{a}\t{b}") + "再见\t\n", ":5: the correction is empty"),
        ("a.tsv", rows("{a}\t1"), ":1: found no column of sentences with"),
        ("a.csv", rows("{a},有错误"), ":1: found no column of sentences with"),
        ("a.tsv", rows("{a}\t{b}\t{b}"), r":1: more than two columns \(1, 2, 3\)"),
        ("a.tsv", "src\ttgt\tprediction\n" + rows("{a}\t{b}\t{b}"), ":1: more than two columns"),
        ("a.txt", rows("{a} -> {b}"), ":1: most lines seem to hold a sentence and its correction"),
        ("a.csv", rows("{a}，{b}"), ":1: most lines seem to hold a sentence and its correction"),
        ("a.jsonl", '导出结果\n{"src": "甲", "tgt": "乙"}\n', ":1: invalid JSON"),
        ("a", '[["甲", "乙"]]', ":1: a JSON object is needed"),
        ("a.json", "[" * 100_000 + "]", ":1: JSON that is nested too deep"),
    ],
    ids=range(14),
)
def test_what_is_ambiguous_is_refused(tmp_path, name, text, message):
    with pytest.raises(InputError, match=name + message):
        read(tmp_path, name, text)


@pytest.mark.parametrize("reader", [read_pairs, read_clean_text])
@pytest.mark.parametrize(
    "header",
    [
        "col 1,col 2",
        "expected,scanned",
        "original,corrupted",
        "原文,错句",
        "句子1,句子2",
        "老师,学生",
    ],
)
def test_a_header_that_gives_no_order_is_refused(tmp_path, reader, header):
    with pytest.raises(InputError, match=r"a\.csv:1: .* name them `source` and `target`"):
        read(tmp_path, "a.csv", f"{header}\n" + rows("{b},{a}"), reader)


def test_a_column_of_empty_sentences_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"a\.csv:2: the sentence is empty"):
        read(tmp_path, "a.csv", "src,tgt\n" + rows(",{b}"))
    with pytest.raises(InputError, match=r"a\.csv:1: found no column"):
        read(tmp_path, "a.csv", rows(",{b}"))


@pytest.mark.parametrize("reader", [read_pairs, read_clean_text])
@pytest.mark.parametrize(
    "text",
    [
        toy.bio(toy.taggings(3)),
        toy.bio(toy.taggings(3)).replace("\t", " "),
        "李明/nr 在/p 上海/ns 。/w\n",
        toy.conllu(["他们 PRON 2 nsubj", "学习 VERB 0 root"]),
    ],
    ids=["bio", "bio with spaces", "word/tag", "conllu"],
)
def test_tagged_text_is_not_prose(tmp_path, reader, text):
    with pytest.raises(InputError, match="a:1: most lines hold tagged tokens"):
        read(tmp_path, "a", text, reader)


@pytest.mark.parametrize("reader", [read_pairs, read_clean_text])
def test_prose_with_commas_and_quotes_is_prose(tmp_path, reader):
    lines = ["山上有树,河里没鱼", '他说:"走吧,天黑了;别等', "血型是 O 型,很常见"]
    assert read(tmp_path, "a.txt", "\n".join(lines), reader) == [(line, line) for line in lines]
    one_column = 'text\n"你好,""朋友"""\n再见\n明天见\n'
    assert [a for a, _ in read(tmp_path, "a.csv", one_column, reader)] == [
        '你好,"朋友"',
        "再见",
        "明天见",
    ]


@pytest.mark.parametrize("template", ["{a}\t{b}", "{n}\t{b}", '{{"src": "{a}", "tgt": "{b}"}}'])
def test_clean_text_takes_no_typos_from_a_table(tmp_path, template):
    assert read(tmp_path, "a", rows(template), read_clean_text) == [(b, b) for _, b in PAIRS]


def test_joined_json_lines_may_each_have_a_byte_order_mark(tmp_path):
    assert read(tmp_path, "a.jsonl", rows('\ufeff{{"src": "{a}", "tgt": "{b}"}}')) == PAIRS
