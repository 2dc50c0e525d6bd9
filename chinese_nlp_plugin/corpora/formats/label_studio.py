"""Label Studio's exports JSON and JSON-MIN, from a project with ``<Labels>`` on a ``<Text>``."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from chinese_nlp_plugin.corpora.formats.json_records import string_field
from chinese_nlp_plugin.corpora.formats.marked_spans import (
    IN_UTF16,
    NOT_ENTITIES,
    JsonObject,
    tidy_object,
    utf16_offsets,
)
from chinese_nlp_plugin.corpora.records import Report
from chinese_nlp_plugin.files import Line

_ADDRESS = re.compile(r"(/data/|\w+://)[!-~]+")
_WHITE = re.compile(r"\s|\\[nr]")  # A region's copy of its text may have these changed.


class _Region(NamedTuple):
    start: int
    end: int
    labels: tuple[str, ...]
    text: str | None  # A project may choose not to store it.

    def stands_in(self, text: str) -> bool:
        if not 0 <= self.start < self.end <= len(text):
            return False
        marked = text[self.start : self.end]
        return self.text is None or _WHITE.sub("", self.text) == _WHITE.sub("", marked)


class _Annotation(NamedTuple):
    rank: tuple[bool, str]  # Ground truth outranks the rest, and a later one an earlier.
    regions: list[_Region]
    has_others: bool  # Such as relations, choices, and regions with no label.


class _Task(NamedTuple):
    line: Line
    name: str  # An export is often one long line, so its number says little.
    data: dict[str, Any]
    annotations: list[_Annotation]


def _is_whole_task(value: dict[str, Any]) -> bool:
    has_results = not value.keys().isdisjoint({"annotations", "completions", "predictions"})
    return has_results and isinstance(value.get("data"), dict)


def _is_region(value: Any) -> bool:
    return isinstance(value, dict) and "start" in value and "labels" in value


def _listed_values(row: dict[str, Any]) -> list[Any]:
    """Return the results in a row of JSON-MIN, where each tag of the project has a field.

    These fields follow the ``id``. The task's data, which may hold older labels, stands before it.
    """
    has_id = "id" in row and "annotation_id" in row
    fields = list(row.values())[list(row).index("id") if has_id else 0 :]
    return [value for field in fields if isinstance(field, list) for value in field]


def is_label_studio(objects: Sequence[JsonObject]) -> bool:
    """Whether any object is a task of the export JSON, or a labelled row of JSON-MIN."""
    return any(_is_whole_task(v) or any(map(_is_region, _listed_values(v))) for _, v in objects)


def read_label_studio(objects: Sequence[JsonObject], report: Report) -> Iterator[JsonObject]:
    """Yield each annotated task in our own layout. Predictions and drafts are not annotations."""
    tasks = _tasks(objects)
    field = _text_field(tasks)
    for task in tasks:
        if not task.annotations:
            report.note(task.line, "dropped: not annotated, or skipped", task.name)
            continue
        best = max(reversed(task.annotations), key=lambda annotation: annotation.rank)
        if any(set(other.regions) != set(best.regions) for other in task.annotations):
            reason = "skipped: an annotation that differs from the ground truth, or the latest"
            report.note(task.line, reason, task.name)
        if best.has_others:
            report.note(task.line, NOT_ENTITIES, task.name)
        text = string_field(task.line, task.data, field)
        if (regions := _placed(best.regions, text)) is None:
            report.note(task.line, "dropped: a span's offsets do not match its text", task.name)
            continue
        if regions != best.regions:
            report.note(task.line, IN_UTF16, task.name)
        spans = [(region.start, region.end, label) for region in regions for label in region.labels]
        yield tidy_object(task.line, text, spans, report)


def _tasks(objects: Sequence[JsonObject]) -> list[_Task]:
    tasks: list[_Task] = []
    for number, (line, value) in enumerate(objects, 1):
        name = f"task {value.get('id', number)}"
        try:
            data, annotations = _parse(value)
        except (AttributeError, KeyError, TypeError) as error:
            raise line.error(f"{name} is not as Label Studio exports it ({error})") from None
        # JSON-MIN has a row for each annotation, and those of one task follow each other.
        if "annotation_id" in value and tasks and tasks[-1].name == name:
            tasks[-1].annotations.extend(annotations)
        else:
            tasks.append(_Task(line, name, data, annotations))
    return tasks


def _parse(value: dict[str, Any]) -> tuple[dict[str, Any], list[_Annotation]]:
    """Return a task's or a row's data, and those of its annotations that were not cancelled."""
    if isinstance(value.get("data"), dict):
        return value["data"], [
            _annotation(each, [result.get("value") for result in each["result"]])
            for each in value.get("annotations", value.get("completions")) or ()
            if not (each.get("was_cancelled") or each.get("skipped"))
        ]
    annotation = _annotation(value, [v for v in _listed_values(value) if isinstance(v, dict)])
    is_annotated = annotation.regions or value.get("annotation_id") not in (None, "")
    return value, [annotation] if is_annotated else []


def _annotation(about: dict[str, Any], values: list[Any]) -> _Annotation:
    regions = [_region(value) for value in values if _is_region(value) and value["labels"]]
    time = about.get("updated_at") or about.get("created_at") or ""
    rank = bool(about.get("ground_truth")), str(time)
    return _Annotation(rank, regions, len(regions) < len(values))


def _region(value: dict[str, Any]) -> _Region:
    match {"text": None} | value:
        case {"start": int(start), "end": int(end), "labels": [*labels], "text": str() | None as t}:
            return _Region(start, end, tuple(map(str, labels)), t)
    raise TypeError(f"{value!r} is not a span of plain text")


def _text_field(tasks: list[_Task]) -> str:
    """Return the field of the data that most annotations fit. An export does not name it."""
    marked = [(task, each.regions) for task in tasks for each in task.annotations if each.regions]
    if not marked:
        raise tasks[0].line.error("no task has a submitted annotation with <Labels> on a <Text>")
    first, votes = marked[0][0], Counter[str]()
    for task, regions in marked:
        for field, text in task.data.items():
            if isinstance(text, str) and not _ADDRESS.fullmatch(text):
                votes[field] += _placed(regions, text) is not None
    most = max(votes.values(), default=0)
    if not most:
        problem = "no field holds the text that was marked; an export lacks a text that has a URL"
        raise first.line.error(f"{first.name}: {problem}")
    fields = [field for field, count in votes.items() if count == most]
    if len(fields) > 1 and "text" not in fields:
        raise first.line.error(f"the text may be {' or '.join(fields)}: rename its field to text")
    return "text" if "text" in fields else fields[0]


def _placed(regions: list[_Region], text: str) -> list[_Region] | None:
    """Return the regions in code points, if they fit the text. Old releases counted in UTF-16."""
    if all(region.stands_in(text) for region in regions):
        return regions
    at = utf16_offsets(text)
    moved = [r._replace(start=at.get(r.start, -1), end=at.get(r.end, -1)) for r in regions]
    return moved if all(region.stands_in(text) for region in moved) else None
