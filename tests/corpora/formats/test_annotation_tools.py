"""The exports of doccano and of Label Studio."""

import json

import pytest

from chinese_nlp_plugin import InputError
from chinese_nlp_plugin.corpora.formats.tagged_corpora import read_taggings
from chinese_nlp_plugin.corpora.preparation.prepared import PreparedData
from chinese_nlp_plugin.corpora.records import Report
from tests import toy

TEXT, FOUND = "何平去了洛阳", ["何平去了洛阳", "何平/PER", "洛阳/LOC"]
TRIPLES = [[0, 2, "PER"], [4, 6, "LOC"]]
ASTRAL = "😀𠮷田去了洛阳，很好"  # In UTF-16, 𠮷田 is 2:5 and 洛阳 is 7:9.


def region(start, end, text, *labels):
    return {"start": start, "end": end, "text": text, "labels": list(labels)}


PERSON, PLACE = region(0, 2, "何平", "PER"), region(4, 6, "洛阳", "LOC")


def annotation(*regions, **about):
    tags = {"from_name": "label", "to_name": "text", "type": "labels"}
    return {"result": [tags | {"value": value} for value in regions], **about}


def task(*annotations, text=TEXT, **rest):
    return {"id": 7, "annotations": list(annotations), "data": {"text": text}, **rest}


def row(number, *regions, **rest):
    marks = {"ner": list(regions)} if regions else {}
    return {"body": TEXT, "id": number, **marks, "annotator": 1, "annotation_id": 3, **rest}


@pytest.fixture(params=["array", "lines"])
def read(request, tmp_path):
    def read(*objects):
        text = "\n".join(map(json.dumps, objects))
        path = toy.write(tmp_path / "a", json.dumps(objects) if request.param == "array" else text)
        report = Report()
        taggings = [record.example for record in read_taggings(path, report)]
        found = [[t.text, *(f"{e.text}/{e.label}" for e in t.entities)] for t in taggings]
        return found, [event.split(": ", 1)[1] for _, event in report.events]

    return read


OFFSETS = [{"id": 1, "label": c, "start_offset": a, "end_offset": b} for a, b, c in TRIPLES]
SHAPES = {
    "doccano": {"id": 1, "text": TEXT, "label": TRIPLES, "Comments": []},
    "with relations": {"id": 1, "text": TEXT, "entities": OFFSETS, "relations": []},
    "slot filling": {"id": 1, "text": TEXT, "entities": TRIPLES, "cats": [], "Comments": []},
    "text as data": {"id": 1, "data": TEXT, "label": TRIPLES},
    "old doccano": {"text": TEXT, "meta": {}, "annotation_approver": None, "labels": TRIPLES},
    "label studio": task(annotation(PLACE, PERSON), predictions=[annotation(PERSON)], drafts=[]),
    "another field": task(annotation(PERSON, PLACE), data={"title": "何平的旅行", "正文": TEXT}),
    "no stored text": task(annotation(PERSON | {"text": None}, PLACE | {"text": None})),
    "completions": {"data": {"text": TEXT}, "completions": [annotation(PERSON, PLACE)]},
    "json-min": row(1, PERSON, PLACE, created_at="2025-01-02T03:04:05Z", lead_time=2.5),
}


@pytest.mark.parametrize("name", SHAPES)
def test_each_shape(read, name):
    assert read(SHAPES[name]) == ([FOUND], [])


def test_offsets_are_counted_as_each_tool_counts_them(read):
    in_utf16, in_code_points = [[2, 5, "PER"], [7, 9, "LOC"]], [[1, 3, "PER"], [5, 7, "LOC"]]

    def studio(spans):
        names = zip(spans, ("𠮷田", "洛阳"), strict=True)
        return task(annotation(*(region(a, b, name, c) for (a, b, c), name in names)), text=ASTRAL)

    for example, repairs in (
        ({"text": ASTRAL, "label": in_utf16, "Comments": []}, 1),
        ({"id": 1, "text": ASTRAL, "label": in_code_points}, 0),
        (studio(in_code_points), 0),
        (studio(in_utf16), 1),
    ):
        found, events = read(example)
        assert (found, len(events)) == ([[ASTRAL, "𠮷田/PER", "洛阳/LOC"]], repairs)


def test_only_submitted_annotations_count(read):
    found, events = read(
        task(id=1, predictions=[annotation(PERSON)], drafts=[annotation(PLACE)]),
        task(annotation(PERSON, was_cancelled=True), id=2),
        task(annotation(), text="今天下雨"),
        task(annotation(PERSON, PLACE), annotation(was_cancelled=True)),
    )
    assert found == [["今天下雨"], FOUND]
    assert events == [f"dropped: not annotated, or skipped (task {n})" for n in (1, 2)]
    found, events = read(row(1, annotation_id=None), row(2, body="今天下雨"), row(3, PERSON, PLACE))
    assert (found, len(events)) == ([["今天下雨"], FOUND], 1)


def test_of_several_annotations_the_ground_truth_or_the_latest_is_read(read):
    early, late = {"updated_at": "2025-01-01T09:00:00Z"}, {"updated_at": "2025-02-01T08:00:00Z"}
    for objects in (
        [task(annotation(PERSON, PLACE, **late), annotation(PERSON, **early))],
        [task(annotation(PERSON, PLACE, ground_truth=True, **early), annotation(PERSON, **late))],
        [row(7, PERSON, PLACE, **late), row(7, PERSON, **early)],
    ):
        found, (event,) = read(*objects)
        assert found == [FOUND] and "an annotation that differs" in event
    assert read(task(annotation(PERSON, PLACE), annotation(PLACE, PERSON))) == ([FOUND], [])


def test_what_is_not_read_is_reported(read):
    related = annotation(PERSON, PLACE, region(2, 3, "去"), {"choices": ["好"]})
    related["result"].append({"type": "relation", "from_id": "a", "to_id": "b", "labels": []})
    found, events = read(task(related), task(annotation(region(3, 5, "洛阳", "LOC")), id=8))
    assert found == [FOUND]
    assert "not entities (task 7)" in events[0] and "do not match its text (task 8)" in events[1]

    first = SHAPES["with relations"] | {"relations": [{"from_id": 1, "to_id": 2, "type": "去"}]}
    found, events = read(first, {"text": "今天下雨", "entities": [], "relations": []})
    assert found == [FOUND, ["今天下雨"]]
    assert [event.split(":")[0] for event in events] == ["skipped", "kept"]


def test_spans_are_tidied_and_may_nest(read):
    regions = (
        region(1, 7, "洛阳博物馆", "Public Body"),
        region(2, 4, "洛阳", "LOC", "CITY"),
        region(6, 8, "馆里", "LOC"),
        region(8, 9, "\\n", "LOC"),
    )
    found, events = read(task(annotation(*regions), text="在 洛阳博物馆里\n"))
    assert found[0][1:] == ["洛阳博物馆/Public_Body", "洛阳/LOC"]
    assert sorted(event.split(":")[0] for event in events) == ["dropped"] * 3 + ["repaired"] * 2


@pytest.mark.parametrize(
    ("example", "message"),
    [
        ({"text": TEXT, "annotations": [OFFSETS[0] | {"label": 4}]}, "the labels are numbers"),
        ({"text": TEXT, "label": ["正面"], "Comments": []}, "expected a list of spans"),
        (task(predictions=[annotation(PERSON)]), "no task has a submitted annotation"),
        (task(annotation(PERSON | {"text": None}), text="/data/upload/1/a.txt"), "task 7: .* URL"),
        (task(annotation(PERSON), data={"a": TEXT, "b": "何平"}), "the text may be a or b"),
        (task(annotation(PERSON | {"start": "/p[1]"})), "task 7 .* not a span of plain text"),
        (task(12), "task 7 is not as Label Studio exports it"),
    ],
)
def test_bad_input_is_named(read, example, message):
    with pytest.raises(InputError, match=f"a:1: {message}"):
        read(example)


def test_an_export_on_one_line_is_prepared_whole(cli, tmp_path):
    taggings = list({tagging.text: tagging for tagging in toy.taggings(30)}.values())
    tasks = [
        task(
            annotation(*(region(e.start, e.end, e.text, e.label) for e in t.entities)), text=t.text
        )
        for t in taggings
    ]
    export = toy.write(tmp_path / "export.json", json.dumps(tasks))
    cli("prepare", "entities", "--train", export, "--out", tmp_path / "data")
    data = PreparedData(tmp_path / "data", "entities")
    splits = [data.taggings(split) for split in ("train", "valid", "test")]
    assert all(splits) and {tagging for split in splits for tagging in split} == set(taggings)


def test_a_column_of_the_imported_file_does_not_beat_the_annotations(read):
    assert read(SHAPES["doccano"] | {"entities": [[0, 1, "PER"]]}) == ([FOUND], [])
    assert read({"old": [region(0, 1, "何", "PER")]} | SHAPES["json-min"]) == ([FOUND], [])


def test_a_span_past_the_end_is_named_and_dropped(read):
    found, (event,) = read(SHAPES["doccano"] | {"label": [*TRIPLES, [5, 9, "ORG"]]})
    assert found == [FOUND] and "5:9 ORG" in event


@pytest.mark.parametrize("width", [1, 2])
def test_crlf_is_counted_as_the_export_counts_it(read, width):
    spans = [[start + 1 + width, end + 1 + width, label] for start, end, label in TRIPLES]
    found, _ = read({"text": f"甲\r\n{TEXT}。", "label": spans, "Comments": []})
    assert found[0][1:] == FOUND[1:]


def test_a_text_whose_crlf_may_count_either_way_is_dropped(read):
    unclear = {"text": "甲\r\n子卯巳亥酉", "label": [[3, 5, "PER"]], "Comments": []}
    found, (event,) = read(SHAPES["doccano"], unclear)
    assert found == [FOUND] and "CRLF" in event
