"""The format ``html``: one page, which has no script and loads nothing.

Notes are attributes and reasons cannot be selected, so copying from the page gives the text alone.
"""

from __future__ import annotations

import zlib
from html import escape

from chinese_nlp_plugin.engine.paths import is_file
from chinese_nlp_plugin.engine.processed import (
    Checked,
    Processed,
    Result,
    Tagged,
    in_order,
    proposes,
)
from chinese_nlp_plugin.engine.summary import Summary
from chinese_nlp_plugin.proofreading.explanations import explanation
from chinese_nlp_plugin.reports.lines import corrected_lines, spelling_out, tagged_lines
from chinese_nlp_plugin.reports.names import printable
from chinese_nlp_plugin.reports.nesting import marked
from chinese_nlp_plugin.reports.renderer import Renderer
from chinese_nlp_plugin.results import Correction, Edit, Entity, Tagging
from chinese_nlp_plugin.text.editing import spliced
from chinese_nlp_plugin.text.reading import PLACEHOLDER

_HEAD = """<!DOCTYPE html>
<html lang="zh">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>chinese-nlp</title>
<style>
:root { color-scheme: light dark }
body { font: 18px/2 system-ui, "Noto Sans CJK SC", sans-serif; max-width: 46em; margin: 1em auto;
       padding: 0 1em; display: flex; flex-direction: column }
h2 { font-size: .8em; margin: 1em 0 .4em; border-bottom: 1px solid #8886; overflow-wrap: anywhere }
h3 { font-size: .7em; margin: 0; color: #888 }
p { margin: 0; padding-left: 3em; min-height: 2em; position: relative; white-space: pre-wrap;
    overflow-wrap: anywhere }
p::before { content: attr(data-line); position: absolute; left: 0; width: 3em; text-align: right;
            font-size: .7em; line-height: 2.9; color: #888 }
del, ins, mark, u { padding: .1em .15em; border-radius: .2em; color: inherit }
del { background: #f443 }
ins { background: #2b54; text-decoration: none; font-weight: bold }
u { background: #fb03; text-decoration: underline dotted #d90 }
mark { background: hsl(var(--hue) 80% 55% / .28) }
ol { margin: 0 0 .8em; padding-left: 6.5em; font-size: .7em; line-height: 1.7; opacity: .8;
     user-select: none }
aside { order: -1; font-size: .8em; overflow-wrap: anywhere }
[data-note]::after { content: attr(data-note); margin-left: .3em; font-size: .6em;
                     font-weight: normal; opacity: .75; white-space: nowrap }
</style>
</head>
<body>
"""
_TAIL = "</body>\n</html>\n"
_HUES = {"PER": 30, "LOC": 140, "ORG": 215}


class _Page(Renderer[Result]):
    def head(self) -> str:
        return _HEAD

    def tail(self, summary: Summary) -> str:
        return _TAIL


class TaggedPage(_Page[Tagging]):
    """Shows every line, with its entities marked in place."""

    def render(self, tagged: Tagged) -> str:
        shown = spelling_out(tagged.document)
        rows = [
            _row(number, shown(marked(tagging, _entity_start, lambda entity: "</mark>", escape)))
            for number, tagging, _ in tagged_lines(tagged)
        ]
        return _section(tagged, rows)


class CorrectedPage(_Page[Correction]):
    """Shows every line, with its edits and suspects marked in place."""

    def render(self, checked: Checked) -> str:
        rows = [
            _row_with_findings(number, correction, checked.language)
            for number, correction, _ in corrected_lines(checked)
        ]
        return _section(checked, rows)


class FindingsPage(_Page[Correction]):
    """Shows the passages that have findings, without their markup, under a summary of all files."""

    def render(self, checked: Checked) -> str:
        rows, previous = [], None
        for passage, correction in checked.pairs():
            if findings := in_order(correction):
                division = checked.document.division(passage, findings[0][0].start)
                if division and division != previous:
                    rows.append(f"<h3>{division.wording.in_language(checked.language)}</h3>\n")
                previous = division
                line, _ = checked.document.place(passage, 0)
                row = _row_with_findings(line, correction, checked.language)
                rows.append(row.replace(PLACEHOLDER, "…"))
        return _section(checked, rows)

    def tail(self, summary: Summary) -> str:
        """Write the summary, which is known only now. The style sheet moves it to the top."""
        notes = [*summary.failures, *summary.passed_over]
        items = "".join(f"<li>{escape(printable(note))}</li>\n" for note in notes)
        listed = f"<ul>\n{items}</ul>" if items else ""
        return f'<aside lang="en"><strong>{summary.totals()}</strong>{listed}</aside>\n{_TAIL}'


def _section(processed: Processed[Result], rows: list[str]) -> str:
    name = processed.document.name
    has_heading = rows and processed.first_line == 1 and is_file(name)
    heading = f"<h2>{escape(printable(name))}</h2>\n" if has_heading else ""
    return heading + "".join(rows)


def _row(number: int, content: str) -> str:
    return f'<p data-line="{number}">{content}</p>\n'


def _entity_start(entity: Entity) -> str:
    hue = _HUES.get(entity.label, zlib.crc32(entity.label.encode()) % 360)
    note = escape(f"{entity.label} {entity.confidence:.0%}")
    return f'<mark style="--hue:{hue}" data-note="{note}">'


def _row_with_findings(number: int, correction: Correction, language: str) -> str:
    """Return the text with its findings marked and numbered, and under it the reason for each."""
    marks, reasons = [], []
    for count, (edit, is_suspect) in enumerate(in_order(correction), 1):
        why = escape(explanation(edit, language, is_suspect))
        mark = _suspect(edit, count, why) if is_suspect else _edit(edit, count, why)
        marks.append((edit.start, edit.end, mark))
        reasons.append(f"<li>{why}</li>")
    row = _row(number, spliced(correction.text, marks, escape))
    return row + (f'<ol lang="{language}">{"".join(reasons)}</ol>\n' if reasons else "")


def _edit(edit: Edit, count: int, why: str) -> str:
    notes = f'title="{why}" data-note="[{count}] {edit.confidence:.0%}"'
    removed = f"<del>{escape(edit.original)}</del>" if edit.original else ""
    return f"{removed}<ins {notes}>{escape(edit.replacement)}</ins>"


def _suspect(edit: Edit, count: int, why: str) -> str:
    proposal = escape(edit.replacement) if proposes(edit) else ""
    notes = f'title="{why}" data-note="{proposal}? [{count}] {edit.confidence:.0%}"'
    return f"<u {notes}>{escape(edit.original)}</u>"
