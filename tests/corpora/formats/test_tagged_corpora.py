import pytest

from chinese_nlp_plugin import InputError
from chinese_nlp_plugin.corpora.formats.tagged_corpora import read_taggings
from chinese_nlp_plugin.corpora.formats.word_tags import read_word_tags
from chinese_nlp_plugin.corpora.records import Report
from chinese_nlp_plugin.decoding.tags import to_nested_tags
from chinese_nlp_plugin.files import read_lines
from chinese_nlp_plugin.results import Entity, Tagging
from tests import toy

FORMATS = {
    "bio": "char tag\n李\tB-PER\n明\tI-PER\n在\tO\n沪\tB-LOC\n",
    "bmes": "李 B-PER\n明 E-PER \n在 O\n沪 S-LOC\n\n\n",
    "words": "-DOCSTART- O\n\n李明 NR S-PER\n在 P O\n沪 NR S-LOC\n",
    "numbered": "# text = 李明在沪 \n1\t李明\tB-PER\t-\n2\t在\tO\t-\n3\t沪\tB-LOC\t-\n",
    "msra": "李明/nr 在/o 沪/ns \n",
    "people's daily": "19980101-01-001-001/m  李/nr  明/nr  在/p  沪/ns  \r\r\n",
    "cluener": '{"text":"李明在沪","label":{"LOC": {"沪": [[3, 3]]}, "PER": {"李明": [[0, 1]]}}}',
    "weibo": "李0\tB-PER\n明1\tI-PER\n在0\tO\n沪0\tB-LOC\n",
    "aishell": "BAC001S0001W0001 [李明]在(沪)\n",
    "cnerta": '{"sentence": "李明在沪", "entity": [[3, 4, "沪", "LOC"], [0, 2, "李明", "PER"]]}',
    "triples": '{"text": "李明在沪", "label": [[0, 2, "PER"], [3, 4, "LOC"]]}',
}


def read(tmp_path, text, **options):
    report = Report()
    records = read_taggings(toy.write(tmp_path / "a", text), report, **options)
    for record in records:
        assert all(record.example.text[e.start : e.end] == e.text for e in record.example.entities)
    found = [
        [r.example.text, *(f"{e.text}/{e.label}" for e in r.example.entities)] for r in records
    ]
    return found, [event.removeprefix(str(tmp_path / "a")) for _, event in report.events]


@pytest.mark.parametrize("name", FORMATS)
def test_each_format(tmp_path, name):
    assert read(tmp_path, FORMATS[name])[0] == [["李明在沪", "李明/PER", "沪/LOC"]]


def test_compounds_and_runs_of_names(tmp_path):
    text = "[北京/ns 大学/n]nt 王/nr 芳/nr 欧阳/nr 明/nr 陈/nr 方/nr 小红/nr [中/ns 西/f]l [/w"
    (found,), _ = read(tmp_path, text)
    assert found[1:] == ["北京大学/ORG", "王芳/PER", "欧阳明/PER", "陈方小红/PER", "中/LOC"]


NESTED = ["上海大学医院好", "上海大学医院/ORG", "上海大学/ORG", "上海/LOC"]


def test_nested_spans_are_kept_and_crossing_ones_reported(tmp_path):
    spans = '[[0, 2, "LOC"], [0, 6, "ORG"], [0, 4, "ORG"], [5, 7, "X"], [0, 2, "Y"]]'
    found, events = read(tmp_path, f'{{"text": "{NESTED[0]}", "spans": {spans}}}')
    assert found == [NESTED]
    assert len(events) == 2 and all("crosses or repeats" in event for event in events)


def test_nested_tags_are_read_back(tmp_path):
    spans = [(0, 6, "ORG"), (0, 4, "ORG"), (0, 2, "LOC")]
    tags = to_nested_tags(Tagging(NESTED[0], tuple(Entity(a, b, "", c) for a, b, c in spans)))
    assert tags[::2] == ["B-ORG|B-ORG|B-LOC", "I-ORG|I-ORG", "I-ORG", "O"]
    assert read(tmp_path, "".join(map("{}\t{}\n".format, NESTED[0], tags))) == ([NESTED], [])


def test_the_names_inside_compounds_are_given_if_asked_for(tmp_path):
    lines = read_lines(toy.write(tmp_path / "a", "[王/nr 芳/nr 基金会/n]nt 在/p"))
    (record,) = read_word_tags(lines, Report(), nested=True)
    assert [entity.text for entity in record.example.entities] == ["王芳基金会", "王芳"]


def test_a_number_is_stripped_only_if_every_token_has_one(tmp_path):
    assert read(tmp_path, "第0 O\n10 O\n01 O\n")[0] == [["第10"]]
    assert read(tmp_path, "歼10 O\n很 O\n")[0] == [["歼10很"]]


def test_spaces_and_hashes_are_tokens_too(tmp_path):
    assert read(tmp_path, "#\tO\n \tO\nU+3000\tO\n沪\tB-LOC\n")[0] == [["# \u3000沪", "沪/LOC"]]
    assert read(tmp_path, "# O\n  O\n沪 B-LOC\n")[0] == [["# 沪", "沪/LOC"]]


def test_every_repair_is_reported(tmp_path):
    text = "李 I-PER\n明 I-PER\n沪 I-LOC\n"
    found, events = read(tmp_path, text)
    assert found == [["李明沪", "李明/PER", "沪/LOC"]]
    assert [event.split(": ")[:2] for event in events] == [[":1", "repaired"], [":3", "repaired"]]
    assert read(tmp_path, text, repair=False)[0] == [["李明沪"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("李 B-PER\n明 I-PER\n在\n", "a:3: expected a tag"),
        ("李明/nr 在/p 沪/ns\n李明 在/p\n", "a:2: expected word/tag"),
        ('{"text": "沪", "label": [[0, 2, "LOC"]]}', "a:1: the span 0:2 is not within"),
        ('{"text": "在沪", "label": {"LOC": {"沪": [[0, 0]]}}}', "a:1: the span 0:1 reads"),
        ("A1S1W1 在沪\nA1S1W2 [李明)在沪\n", "a:2: the brackets do not match"),
        ("\n只是一句话。\n", "a:2: not an entity corpus"),
    ],
)
def test_bad_input_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)
