"""The ``html`` format: one page with no script, which loads nothing."""

from __future__ import annotations

import zlib
from html import escape

from chinese_nlp_plugin.cli.formats import Format, marked
from chinese_nlp_plugin.cli.inputs import STDIN, TEXT
from chinese_nlp_plugin.files import Line
from chinese_nlp_plugin.text.annotations import Correction, Edit, Entity, Tagging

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
       padding: 0 1em }
h2 { font-size: .8em; margin: 1em 0 .4em; border-bottom: 1px solid #8886; overflow-wrap: anywhere }
p { margin: 0; padding-left: 3em; min-height: 2em; position: relative; white-space: pre-wrap;
    overflow-wrap: anywhere }
p::before { content: attr(data-line); position: absolute; left: 0; width: 3em; text-align: right;
            font-size: .7em; line-height: 2.9; color: #888 }
del, ins, mark { padding: .1em .15em; border-radius: .2em; color: inherit }
del { background: #f443 }
ins { background: #2b54; text-decoration: none; font-weight: bold }
mark { background: hsl(var(--hue) 80% 55% / .28) }
[data-note]::after { content: attr(data-note); margin-left: .3em; font-size: .6em;
                     font-weight: normal; opacity: .75; white-space: nowrap }
</style>
</head>
<body>
"""
_HUES = {"PER": 30, "LOC": 140, "ORG": 215}


def _mark(span: Edit | Entity) -> str:
    """Notes are attributes, so that copying from the page gives the text alone."""
    confidence = f"{span.confidence:.0%}"
    if isinstance(span, Edit):
        old, new = escape(span.original), escape(span.replacement)
        return f'<del>{old}</del><ins data-note="{confidence}">{new}</ins>'
    hue = _HUES.get(span.label, zlib.crc32(span.label.encode()) % 360)
    note = escape(f"{span.label} {confidence}")
    return f'<mark style="--hue:{hue}" data-note="{note}">{escape(span.text)}</mark>'


def _render(line: Line, result: Correction | Tagging) -> str:
    named = line.number == 1 and line.file not in (TEXT, STDIN)
    heading = f"<h2>{escape(line.file)}</h2>\n" if named else ""
    return f'{heading}<p data-line="{line.number}">{"".join(marked(result, _mark, escape))}</p>\n'


class Page(Format):
    """Edits or entities marked in place, each with its confidence."""

    head, tail = _HEAD, "</body>\n</html>\n"

    def __init__(self) -> None:
        super().__init__(_render)
