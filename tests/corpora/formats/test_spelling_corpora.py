import json

import pytest

from chinese_nlp_plugin import InputError
from chinese_nlp_plugin.corpora.formats.spelling_corpora import read_pairs
from chinese_nlp_plugin.corpora.records import Report
from tests import toy

EXPECTED = [("我门在学习。", "我们在学习。"), ("今天很好。", "今天很好。")]
OBJECTS = [{"src": text, "tgt": corrected} for text, corrected in EXPECTED]
ESSAY = """<ESSAY title="一">
<TEXT>
<PASSAGE id="A-1">我门在学习。</PASSAGE>
<PASSAGE id="A-2">今天很好。</PASSAGE>
</TEXT>
<MISTAKE id="A-1" location="2">
<WRONG>我门</WRONG>
<CORRECTION>我们</CORRECTION>
</MISTAKE>
</ESSAY>
"""
FORMATS = {
    "two columns": {"a": "source\ttarget\n我门在学习。\t我们在学习。 \n\n今天很好。\t今天很好。"},
    "three columns": {"a": "1\t我门在学习。\t我们在学习。\n0\t今天很好。\t今天很好。\n"},
    "commas": {"a": "原句,正确句子\n" + "".join(f"{a},{b}\n" for a, b in EXPECTED)},
    "quotes": {"a": "".join(f'"{a}"\t"{b}"\n' for a, b in EXPECTED)},
    "spaced": {"a": "".join(f"{' '.join(a)}\t{' '.join(b)}\n" for a, b in EXPECTED)},
    "parallel": {"a.src": "我门在学习。\n今天很好。\n", "a.tgt": "我们在学习。\n今天很好。\n"},
    "json": {"a": json.dumps(OBJECTS, indent=2, ensure_ascii=False)},
    "json lines": {"a": "\n\n".join(map(json.dumps, OBJECTS))},
    "bake-off": {
        "aTruth": "\tA-2, 0 \nA-1, 2, 们\n",
        "aInput": "(pid=A-1)\t我门在学习。\n(pid=A-2)\t今天很好。\n",
    },
    "sgml 2015": {"a": ESSAY},
    "sgml 2013": {
        "a": '<DOC Nid="1">\n<P>我门在学习。</P>\n<TEXT>\n<MISTAKE wrong_position=2>\n'
        "<WRONG>我门</WRONG>\n<CORRECT>我们</CORRECT>\n</MISTAKE>\n</TEXT>\n</DOC>\n"
        '<DOC Nid="2">\n<P>今天很好。</P>\n<TEXT>\n<MISTAKE wrong_position=0>\n</MISTAKE>\n'
        "</TEXT>\n</DOC>\n"
    },
    "wang271k": {
        "a": "<SENTENCE>\n<TEXT>我门在学习。</TEXT>\n<MISTAKE>\n<LOCATION>2</LOCATION>\n"
        "<WRONG>门</WRONG>\n<CORRECTION>们</CORRECTION>\n</MISTAKE>\n</SENTENCE>\n"
        "<SENTENCE>\n<TEXT>今天很好。</TEXT>\n</SENTENCE>\n"
    },
}


def read(path, report=None):
    return [(r.example.text, r.example.corrected) for r in read_pairs(path, report or Report())]


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8", "\n"), ("utf-16", "\r\n")])
@pytest.mark.parametrize("name", FORMATS)
def test_each_format(tmp_path, name, encoding, ending):
    files = FORMATS[name].items()
    paths = [toy.write(tmp_path / f, text.replace("\n", ending), encoding) for f, text in files]
    assert all(read(path) == EXPECTED for path in paths)


def test_bad_bytes_cost_only_their_own_passage(tmp_path):
    (tmp_path / "a").write_bytes(ESSAY.encode().replace("很".encode(), b"\xe5\xbe"))
    report = Report()
    assert read(tmp_path / "a", report) == EXPECTED[:1]
    assert [event for _, event in report.events] == [
        f"{tmp_path / 'a'}:4: dropped: bytes that are not valid text"
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("甲\t乙\n甲\t乙\n甲\n", "a:3: expected 2 tab-separated columns, found 1"),
        ('[\n{"src": "甲", "tgt": "乙"},\n{"src": "甲"}\n]', "a:3: the object needs a string"),
        ('{"src": "甲", "tgt": "乙"}\n{"src": \n', "a:2: invalid JSON"),
        ("(pid=1)\t甲\n", "other half"),
        ("\n", "no sentences"),
    ],
)
def test_bad_input_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(toy.write(tmp_path / "a", text))
