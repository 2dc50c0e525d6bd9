"""Results without a model."""

import re
from dataclasses import replace

from chinese_nlp_plugin.documents.opening import choose_format, open_document
from chinese_nlp_plugin.engine.processed import Processed, writable
from chinese_nlp_plugin.engine.summary import Summary
from chinese_nlp_plugin.results import Edit
from chinese_nlp_plugin.text.editing import apply_edits

# A pattern, its replacement and its kind.
EDITS = [
    ("问(\n?)提", r"问\1题", "spelling"),
    ("(?<=图书)(?!馆)", "馆", "missing"),
    ("(?<=的)的", "", "surplus"),
    ("和号", "<&>", "rule"),
]
SUSPECTS = [("鲁讯", "鲁迅", "name")]

MARKDOWN = (
    "# 𠮷的问提\r\n\r\n> 这个问\r\n> 提和**问**提，`问提`。\r\n\r\n去图书，好的的和号。鲁**讯**说"
)


def _found(text, table):
    return [
        Edit(*match.span(), match[0], match.expand(new), 0.9, kind, (), f"{kind}/x", "因为。")
        for pattern, new, kind in table
        for match in re.finditer(pattern, text)
    ]


def checked(name, data):
    document = open_document(name, data.encode() if isinstance(data, str) else data)
    results = [
        replace(apply_edits(text, _found(text, EDITS)), suspects=tuple(_found(text, SUSPECTS)))
        for text in (passage.text for passage in document.passages)
    ]
    return writable(Processed(document, results, format=choose_format(name)))


def printed(report, *documents, summary=None):
    return (
        report.head() + "".join(map(report.render, documents)) + report.tail(summary or Summary())
    )
