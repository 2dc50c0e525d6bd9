"""The format ``conll``: a character and its tag on each line, and a blank line after each text."""

from __future__ import annotations

from chinese_nlp_plugin.decoding.tags import to_nested_tags
from chinese_nlp_plugin.engine.processed import Tagged
from chinese_nlp_plugin.reports.lines import tagged_lines
from chinese_nlp_plugin.reports.renderer import Renderer
from chinese_nlp_plugin.results import Tagging


class Conll(Renderer[Tagging]):
    """Writes white space as ``U+0020``, and nested tags with the outer first: ``B-ORG|B-LOC``."""

    def render(self, tagged: Tagged) -> str:
        return "".join(_rows(tagging) + "\n" for _, tagging, _ in tagged_lines(tagged))


def _rows(tagging: Tagging) -> str:
    if not tagging.text:
        return ""
    rows = []
    for character, tag in zip(tagging.text, to_nested_tags(tagging), strict=True):
        shown = f"U+{ord(character):04X}" if character.isspace() else character
        rows.append(f"{shown}\t{tag}\n")
    return "".join(rows)
