"""Headings that a link in the project names. An edit there breaks the link, so it is not safe."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.opening import suffix_of
from chinese_nlp_plugin.documents.passages import Passage
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.engine.inputs import ReadOptions
from chinese_nlp_plugin.engine.summary import Summary
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import read_text
from chinese_nlp_plugin.results import Correction
from chinese_nlp_plugin.settings.ignoring import repository_of
from chinese_nlp_plugin.settings.resolving import Configs
from chinese_nlp_plugin.settings.walking import Walk
from chinese_nlp_plugin.text.characters import HAN_RUN

_LINKING = ".md .markdown .mdown .mkd .mdx .qmd .rmd .html .htm .xhtml .rst .ipynb"
_LINK = re.compile(
    r"""\[\[[^\]#\n]{0,200}\#([^\]|\n]{1,200})  # [[page#heading]], in a wiki
    | (?:(?<=[^\s#])\#|(?<=:\ )\#|\?id=)([^\s#"'<>)\]]{1,2000})  # An address.
    | :ref:`(?:[^`<]{0,200}<)?(?:[^`:]{0,200}:)?([^`]{1,200})`  # The rest are reStructuredText.
    | `(?:[^`<]{0,200}<)?([^`]{1,200})`_
    | (?<!\w)(\w{1,200})_(?!\w)""",
    re.VERBOSE,
)
_BEFORE_A_HEADING = re.compile(r"#[ \t]|<h[1-6]", re.IGNORECASE)
_UNDERLINED = re.compile(r"""([^\r\n]*)(?:\r\n?|\n)?[ >]*(([-=~^*+#"'`:._])\3+\s*?[\r\n])?""")
_REACH = 400


def _key(text: str) -> str:
    """Return the Han characters alone, which every site's way of making an anchor keeps."""
    return "".join(HAN_RUN.findall(text))


def _keys_in(source: str) -> set[str]:
    return {_key(unquote("".join(groups))) for groups in _LINK.findall(source)} - {""}


def _heading_keys(document: TextDocument, passage: Passage) -> set[str]:
    """Return how a link could name the passage if it is a heading: with or without its code."""
    start, end = passage.source_span(0, len(passage.text))
    before = document.source[start - min(document.position(start)[1] - 1, _REACH) : start]
    after = _UNDERLINED.match(document.source[end : end + _REACH] + "\n")
    if after and (after[2] or _BEFORE_A_HEADING.search(before)):
        return {_key(passage.text), _key(before + document.source[start:end] + after[1])}
    return set()


class LinkedHeadings:
    """Reads a project's links once, and only if a safe edit turns up in one of its headings.

    A file's project is its git repository, or else its config's folder. If it has neither, it is
    the files beside it and the ``named`` paths.
    """

    def __init__(self, configs: Configs, named: Sequence[str] = ()) -> None:
        self._configs, self._named = configs, tuple(named)
        self._links_under = cache(_links_under)

    def guarded(
        self, document: Document, corrections: Mapping[int, Correction]
    ) -> dict[int, Correction]:
        """Return the corrections, by passage, with no safe edit in a heading that is linked to."""
        guarded = dict(corrections)
        if not isinstance(document, TextDocument):
            return guarded
        own_links = cache(lambda: _keys_in(document.source))  # An editor may not have saved them.
        for index, correction in corrections.items():
            if any(edit.safe for edit in correction.edits):
                keys = _heading_keys(document, document.passages[index])
                if keys and (keys & own_links() or keys & self._links_around(document.name)):
                    unsafe = tuple(replace(edit, safe=False) for edit in correction.edits)
                    guarded[index] = replace(correction, edits=unsafe)
        return guarded

    def _links_around(self, name: str) -> set[str]:
        if not os.path.isfile(name):
            return set()
        folder, config = Path(os.path.abspath(name)).parent, self._configs.of_file(name).path
        top = repository_of(folder)
        if top is None and config and folder.is_relative_to(config.parent):
            top = config.parent
        if top:
            return self._links_under((str(top),))
        beside = tuple(str(path) for path in folder.iterdir() if path.is_file())
        return self._links_under(self._named) | self._links_under(beside)


def _links_under(paths: Iterable[str]) -> set[str]:
    """Return the keys of the links in these paths. A file that a config excludes may link too."""
    keys: set[str] = set()
    for file in Walk(list(paths), ReadOptions(), Configs(Path(os.devnull)), Summary()):
        if suffix_of(file.name) in _LINKING.split() and os.path.isfile(file.name):
            with suppress(InputError, OSError):
                keys |= _keys_in(read_text(file.name).text)
    return keys
