"""LanguageTool's HTTP API, under ``/v2``, which its add-ons speak."""

from __future__ import annotations

import asyncio
import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from chinese_nlp_plugin import __version__
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.project.marks import Mark, marks_of
from chinese_nlp_plugin.project.processed import proposes
from chinese_nlp_plugin.proofreading import registry
from chinese_nlp_plugin.results import Correction
from chinese_nlp_plugin.servers.http.annotated import AnnotatedText, Segment, parse_data
from chinese_nlp_plugin.servers.http.endpoint import (
    MAX_CHARACTERS,
    Endpoint,
    Fields,
    Slots,
    check_length,
    json_response,
    string_of,
)
from chinese_nlp_plugin.servers.http.service import Service
from chinese_nlp_plugin.servers.offsets import Utf16Offsets
from chinese_nlp_plugin.text.splitting import sentences

_LANGUAGES = {"zh-CN": "Chinese", "zh-TW": "Chinese (Traditional)"}
_CONTEXT = 40
_SENTENCE_REACH = 200
_LINE_BREAK = re.compile("[\r\n]")


# Add-ons offer "add to dictionary" for an id that has SPELLING_RULE in it.
_IRREGULAR_IDS = {"spelling": "ZH_SPELLING_RULE", "rule": "ZH_OWN_RULE"}
_CATEGORY_NAMES = {"TYPOS": "文字", "PUNCTUATION": "标点"}


class _Rule(NamedTuple):
    """LanguageTool's rules are our kinds."""

    id: str
    description: str
    category: str = "TYPOS"
    issue_type: str = "misspelling"


def _rule_of(mark: Mark) -> _Rule:
    kind = registry.kinds()[mark.edit.kind]
    rule = _Rule(_IRREGULAR_IDS.get(kind.name, f"ZH_{kind.name.upper()}"), kind.label.zh)
    if kind.name == "punctuation":
        return rule._replace(category="PUNCTUATION", issue_type="typographical")
    return rule


def _language(fields: Fields) -> dict[str, Any]:
    asked = string_of(fields, "language").lower()
    if asked != "auto" and asked.partition("-")[0] != "zh":
        raise InputError(f"{asked[:40]!r} is not a language of this server: use zh-CN or auto")
    code = "zh-TW" if asked == "zh-tw" else "zh-CN"
    language = {"name": _LANGUAGES[code], "code": code}
    return language | {"detectedLanguage": language | {"confidence": 1.0}}


def _document(fields: Fields) -> AnnotatedText:
    if ("text" in fields) == ("data" in fields):
        raise InputError("give either text or data")
    if "data" in fields:
        return AnnotatedText(parse_data(fields["data"]))
    check_length(len(fields["text"]))
    return AnnotatedText([Segment(fields["text"], fields["text"], is_markup=False)])


class _Wishes:
    """Which matches a request asks for. Suspects are for the level ``picky``."""

    def __init__(self, fields: Fields) -> None:
        def listed(*names: str) -> set[str]:
            return set(re.findall(r"[^,\s]+", ",".join(fields.get(name, "") for name in names)))

        self._enabled = listed("enabledRules", "enabledCategories")
        self._disabled = listed("disabledRules", "disabledCategories")
        self._enabled_only = fields.get("enabledOnly") in ("true", "yes")
        self._is_picky = fields.get("level") == "picky"
        if self._enabled_only and not self._enabled:
            raise InputError("enabledOnly needs enabledRules or enabledCategories")

    def include(self, mark: Mark) -> bool:
        rule = _rule_of(mark)
        names = {rule.id, rule.category}
        if mark.is_suspect and not self._is_picky:
            return False
        if self._enabled_only and not names & self._enabled:
            return False
        return rule.id in self._enabled or not names & self._disabled


def _message(mark: Mark) -> str:
    edit = mark.edit
    kind = _rule_of(mark).description + ("（存疑）" if mark.is_suspect else "")
    if not proposes(edit):
        return f"{kind}：请核对“{edit.original}”。{edit.message}"
    if not edit.replacement:
        return f"{kind}：建议删去“{edit.original}”。"
    return f"{kind}：建议将“{edit.original}”改为“{edit.replacement}”。"


def _matches(
    document: AnnotatedText, corrections: list[Correction], wishes: _Wishes
) -> Iterator[dict[str, Any]]:
    source, utf16 = document.source, Utf16Offsets(document.source)
    sentence_spans = list(sentences(source))
    for mark in filter(wishes.include, marks_of(document, dict(enumerate(corrections)))):
        rule = _rule_of(mark)
        offset, length = utf16(mark.start), utf16(mark.end) - utf16(mark.start)
        context_start = max(0, mark.start - _CONTEXT)
        context = _LINE_BREAK.sub(" ", source[context_start : mark.end + _CONTEXT])
        index = bisect_right(sentence_spans, mark.start, key=lambda span: span[0]) - 1
        start, end = sentence_spans[index]
        start, end = max(start, mark.start - _SENTENCE_REACH), min(end, mark.end + _SENTENCE_REACH)
        replacements = () if document.has_markup(mark.start, mark.end) else mark.replacements
        yield {
            "message": _message(mark),
            "shortMessage": rule.description,
            "replacements": [{"value": replacement} for replacement in replacements],
            "offset": offset,
            "length": length,
            "context": {"text": context, "offset": offset - utf16(context_start), "length": length},
            "sentence": source[start:end].strip(),
            "type": {"typeName": "Hint" if mark.is_suspect else "Other"},
            "rule": {
                "id": rule.id,
                "subId": mark.edit.rule,
                "description": rule.description,
                "issueType": rule.issue_type,
                "category": {"id": rule.category, "name": _CATEGORY_NAMES[rule.category]},
            },
            "ignoreForIncompleteSentence": False,
            "contextForSureMatch": 0,
        }


async def _languages(request: Request) -> Response:
    languages = _LANGUAGES.items()
    return json_response([{"name": name, "code": "zh", "longCode": tag} for tag, name in languages])


def routes(service: Service, slots: Slots) -> list[Route]:
    async def check(fields: Fields) -> Response:
        language, wishes = _language(fields), _Wishes(fields)
        document = await asyncio.to_thread(_document, fields)
        matches = []
        # Add-ons ask a second time for errors that span paragraphs, and show both answers.
        if fields.get("mode") != "textLevelOnly":
            passages = [passage.text for passage in document.passages]
            job = await service.correction_job({})
            corrections = await service.scheduler.results(job, [passages])
            matches = await asyncio.to_thread(list, _matches(document, corrections, wishes))
        software = {"name": "chinese-nlp", "version": __version__, "buildDate": "", "apiVersion": 1}
        return json_response(
            {
                "software": software,
                "warnings": {"incompleteResults": False},
                "language": language,
                "matches": matches,
            }
        )

    async def words(fields: Fields) -> Response:
        return json_response({"words": service.words.read()})

    async def add(fields: Fields) -> Response:
        word = string_of(fields, "word")
        return json_response({"added": await asyncio.to_thread(service.words.add, word)})

    async def delete(fields: Fields) -> Response:
        word = string_of(fields, "word")
        return json_response({"deleted": await asyncio.to_thread(service.words.delete, word)})

    either = ["GET", "POST"]
    return [
        Route("/v2/check", Endpoint(check, slots, takes_form=True), methods=either),
        Route("/v2/words", Endpoint(words, slots, takes_form=True), methods=["GET"]),
        Route("/v2/words/add", Endpoint(add, slots, takes_form=True), methods=["POST"]),
        Route("/v2/words/delete", Endpoint(delete, slots, takes_form=True), methods=["POST"]),
        Route("/v2/languages", _languages, methods=either),
        Route("/v2/maxtextlength", _saying(str(MAX_CHARACTERS)), methods=either),
        Route("/v2/healthcheck", _saying("OK"), methods=["GET"]),
    ]


def _saying(text: str) -> Any:
    async def endpoint(request: Request) -> Response:
        return PlainTextResponse(text)

    return endpoint
