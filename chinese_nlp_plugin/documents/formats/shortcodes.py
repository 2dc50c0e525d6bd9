"""The tags of Hugo, Hexo, Jekyll and other templates, and which of them have code between."""

from __future__ import annotations

import re
from collections import defaultdict

TAG = r"\{\{[<%](?:(?!\{\{[<%])[\s\S])*?[>%]\}\}|\{%(?:(?!\{%)[\s\S])*?%\}"
FIELD = r"\{\{(?:[^{}]|\{[^{}]*\}){0,2000}\}\}"

_NAME = re.compile(r"\{+[<%][-\s]*(/|end)?\s*([\w./-]+)")
_HOLDS_PROSE = re.compile(
    r"admonition|alert|aside|banner|block|blockquote|blocks/.*|callout|cards?|caution|center"
    r"|centerquote|collapse|columns?|cq|danger|details|expand|fold(?:ing)?|for|hide(?:block|toggle)"
    r"|hint|if|ifversion|important|info|lead|message|note(?:block)?|notice|pageinfo|panel"
    r"|pullquote|quote|spoiler|steps?|stepper|(?:sub)*tabs?|table|timeline|tip|unless|warning",
    re.IGNORECASE,
)
_HOLDS_CODE = re.compile(
    r"chart|code|diagram|graphviz|highlight|katex|latex|math|mermaid|raw|uml|comment", re.IGNORECASE
)
_NAMES_A_LANGUAGE = re.compile(r"lang(?:uage)?=")


def _holds_prose(tag: str, name: str) -> bool:
    if _NAMES_A_LANGUAGE.search(tag):
        return False
    is_markdown = tag.startswith("{{%")  # That is what the percent sign says to Hugo.
    return not _HOLDS_CODE.search(name) if is_markdown else bool(_HOLDS_PROSE.fullmatch(name))


def ends_of_code(text: str) -> dict[int, int]:
    """Map the start of each tag whose body may be code to the end of its closing tag."""
    opened: defaultdict[str, list[re.Match[str]]] = defaultdict(list)
    ends = {}
    for tag in re.finditer(TAG, text):
        name = _NAME.match(tag[0])
        if name is None or tag[0].endswith(("/>}}", "/%}}")):
            continue
        if not name[1]:
            opened[name[2]].append(tag)
        elif opened[name[2]]:
            opening = opened[name[2]].pop()
            if not _holds_prose(opening[0], name[2]):
                ends[opening.start()] = tag.end()
    return ends
