"""Corrections to try on a document: exact ones, and random ones that look like markup."""

import re
from dataclasses import replace

from chinese_nlp_plugin.documents.opening import open_text
from chinese_nlp_plugin.results import Edit
from chinese_nlp_plugin.text.editing import apply_edits

REPLACEMENTS = [
    *["", "", "", "题", "题", "题目", "𠮷", "，", "。", "“", "a", "1", " ", "\t", "\n"],
    *"*_`~[]()<>&#$%{}\\|-+.:;!\"'/=^",
    *["<b>", "&amp;", "**", "*/", '"""', "-->", "\\par", "1. ", "]]>"],
]


def texts(name, source, **options):
    return [passage.text for passage in open_text(name, source, **options).passages]


def replacing(passage, old, new):
    """The correction that replaces each match of the pattern ``old``."""
    matches = re.finditer(old, passage.text)
    return apply_edits(passage.text, [Edit(*m.span(), m[0], new, 1.0) for m in matches])


def corrections(document, old, new):
    return [document.writable(p, replacing(p, old, new)) for p in document.passages]


def suspicions(document, old, new):
    found = [replacing(passage, old, new) for passage in document.passages]
    return [replace(apply_edits(one.text, []), suspects=one.edits) for one in found]


def rewritten(name, source, old, new):
    document = open_text(name, source)
    return document.corrected_source(corrections(document, old, new))


def random_corrections(document, rng):
    """Insertions, deletions and replacements anywhere, less those that the document refuses."""
    found = []
    for passage in document.passages:
        edits, start = [], rng.randrange(3)
        while start <= len(passage.text) and passage.text:
            end = min(len(passage.text), start + rng.choice([0, 1, 1, 1, 2, 3]))
            edits.append(Edit(start, end, passage.text[start:end], rng.choice(REPLACEMENTS), 1.0))
            start = end + rng.randrange(start == end, 4)
        found.append(document.writable(passage, apply_edits(passage.text, edits)))
    return found
