"""LanguageTool's HTTP API, under ``/v2``, which its add-ons speak."""

from __future__ import annotations

import asyncio
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from chinese_nlp_plugin import __version__
from chinese_nlp_plugin.engine.jobs import CorrectionJob
from chinese_nlp_plugin.engine.marks import Mark, marks_of
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.proofreading.checks.structure.check import STRUCTURE
from chinese_nlp_plugin.proofreading.explanations import label_of
from chinese_nlp_plugin.proofreading.pipeline import Pipeline
from chinese_nlp_plugin.proofreading.selection.lists import USERS_RULE
from chinese_nlp_plugin.results import Correction
from chinese_nlp_plugin.servers.http.annotated import AnnotatedText, Segment, parse_data
from chinese_nlp_plugin.servers.http.detection import Detection, detect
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
from chinese_nlp_plugin.servers.messages import message_of
from chinese_nlp_plugin.servers.offsets import Utf16Offsets
from chinese_nlp_plugin.text.splitting import sentences
from chinese_nlp_plugin.wording import Wording

_LANGUAGES = {"zh-CN": "Chinese", "zh-TW": "Chinese (Traditional)"}
_CONTEXT = 40
_SENTENCE_REACH = 200
_LINE_BREAK = re.compile("[\r\n]")


# Add-ons offer "add to dictionary" for an id that has SPELLING_RULE in it.
_IRREGULAR_IDS = {"spelling": "ZH_SPELLING_RULE", "rule": "ZH_OWN_RULE"}
_CATEGORY_NAMES = {
    "TYPOS": Wording("文字", "Wording"),
    "PUNCTUATION": Wording("标点", "Punctuation"),
}


class _Rule(NamedTuple):
    """LanguageTool's rules are our kinds."""

    id: str
    category: str = "TYPOS"
    issue_type: str = "misspelling"


def _rule_of(mark: Mark) -> _Rule:
    kind = mark.edit.kind
    rule = _Rule(_IRREGULAR_IDS.get(kind, f"ZH_{kind.upper()}"))
    if kind == "punctuation":
        return rule._replace(category="PUNCTUATION", issue_type="typographical")
    return rule


def _language(fields: Fields) -> dict[str, str]:
    asked = string_of(fields, "language").lower()
    if asked != "auto" and asked.partition("-")[0] != "zh":
        raise InputError(f"{asked[:40]!r} is not a language of this server: use zh-CN or auto")
    code = "zh-TW" if asked == "zh-tw" else "zh-CN"
    return {"name": _LANGUAGES[code], "code": code}


def _document(fields: Fields) -> AnnotatedText:
    if ("text" in fields) == ("data" in fields):
        raise InputError("give either text or data")
    if "data" in fields:
        return AnnotatedText(parse_data(fields["data"]))
    check_length(len(fields["text"]))
    return AnnotatedText([Segment(fields["text"], fields["text"], is_markup=False)])


class _Wishes:
    """Which matches a request asks for. Suspects are for the level ``picky``.

    The browser add-on asks twice and shows both answers: about the paragraphs that have changed,
    and at the "text level" about the whole. Only the whole can show a gap in the numbering.
    """

    def __init__(self, fields: Fields) -> None:
        def listed(*names: str) -> set[str]:
            return set(re.findall(r"[^,\s]+", ",".join(fields.get(name, "") for name in names)))

        self._enabled = listed("enabledRules", "enabledCategories")
        self._disabled = listed("disabledRules", "disabledCategories")
        self._enabled_only = fields.get("enabledOnly") in ("true", "yes")
        self._is_picky = fields.get("level") == "picky"
        self._mode = fields.get("mode")
        if self._enabled_only and not self._enabled:
            raise InputError("enabledOnly needs enabledRules or enabledCategories")

    def job(self, pipeline: Pipeline) -> CorrectionJob:
        """The pipeline's checks, less those that the add-on's other request is for."""
        checks = pipeline.checks
        if self._mode == "textLevelOnly":
            checks = tuple(check for check in checks if check is STRUCTURE)
        elif self._mode == "allButTextLevelOnly":
            checks = tuple(check for check in checks if check is not STRUCTURE)
        return CorrectionJob(
            pipeline if checks == pipeline.checks else replace(pipeline, checks=checks)
        )

    def include(self, mark: Mark) -> bool:
        if mark.is_suspect and not self._is_picky:
            return False
        if self._mode == "textLevelOnly" and _is_users(mark):
            return False
        rule = _rule_of(mark)
        for name in mark.edit.rule, rule.id:  # The narrower name decides.
            if name in self._enabled or name in self._disabled:
                return name in self._enabled
        is_wanted = rule.category in self._enabled or not self._enabled_only
        return is_wanted and rule.category not in self._disabled


def _is_users(mark: Mark) -> bool:
    return mark.edit.kind == USERS_RULE.kind.name


def _marks(
    document: AnnotatedText, corrections: list[Correction], detection: Detection
) -> Iterator[Mark]:
    """In another language, only the user's own rules hold."""
    for index, correction in enumerate(corrections):
        marks = marks_of(document, {index: correction})
        yield from filter(_is_users, marks) if index in detection.foreign else marks


def _matches(
    document: AnnotatedText, marks: Iterable[Mark], language: str
) -> Iterator[dict[str, Any]]:
    source, utf16 = document.source, Utf16Offsets(document.source)
    sentence_spans = list(sentences(source))
    for mark in marks:
        rule, label = _rule_of(mark), label_of(mark.edit, language)
        category = _CATEGORY_NAMES[rule.category].in_language(language)
        offset, length = utf16(mark.start), utf16(mark.end) - utf16(mark.start)
        context_start = max(0, mark.start - _CONTEXT)
        context = _LINE_BREAK.sub(" ", source[context_start : mark.end + _CONTEXT])
        index = bisect_right(sentence_spans, mark.start, key=lambda span: span[0]) - 1
        start, end = sentence_spans[index]
        start, end = max(start, mark.start - _SENTENCE_REACH), min(end, mark.end + _SENTENCE_REACH)
        replacements = () if document.has_markup(mark.start, mark.end) else mark.replacements
        yield {
            "message": message_of(mark, language),
            "shortMessage": label,
            "replacements": [{"value": replacement} for replacement in replacements],
            "offset": offset,
            "length": length,
            "context": {"text": context, "offset": offset - utf16(context_start), "length": length},
            "sentence": source[start:end].strip(),
            "type": {"typeName": "Hint" if mark.is_suspect else "Other"},
            "rule": {
                "id": rule.id,
                "subId": mark.edit.rule,
                "description": label,
                "issueType": rule.issue_type,
                "category": {"id": rule.category, "name": category},
                # The browser add-on always asks for suspects, and hides them by this tag.
                "tags": ["picky"] if mark.is_suspect else [],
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
        passages = [passage.text for passage in document.passages]
        detection = await asyncio.to_thread(detect, passages)
        job = wishes.job((await service.correction_job({})).pipeline)
        corrections = await service.scheduler.results(job, [passages])
        marks = filter(wishes.include, _marks(document, corrections, detection))
        matches = await asyncio.to_thread(
            list, _matches(document, marks, job.pipeline.selector.language)
        )
        detected = language | {"confidence": round(detection.share, 2)}
        software = {"name": "chinese-nlp", "version": __version__, "buildDate": "", "apiVersion": 1}
        return json_response(
            {
                "software": software,
                "warnings": {"incompleteResults": False},
                "language": language | {"detectedLanguage": detected},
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
