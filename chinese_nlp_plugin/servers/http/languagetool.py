"""LanguageTool's HTTP API, under ``/v2``, which its add-ons speak."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from chinese_nlp_plugin import __version__
from chinese_nlp_plugin.engine.diagnostics import Diagnostic
from chinese_nlp_plugin.engine.jobs import CorrectionJob
from chinese_nlp_plugin.engine.underlines import underlines
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.proofreading.explanations import label_of
from chinese_nlp_plugin.proofreading.languages import Detection, detect
from chinese_nlp_plugin.proofreading.pipeline import Pipeline
from chinese_nlp_plugin.proofreading.selection.lists import USERS_RULE
from chinese_nlp_plugin.results import Correction
from chinese_nlp_plugin.servers.http.annotated import AnnotatedText, Annotation, parse_data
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
from chinese_nlp_plugin.text.splitting import sentence_around
from chinese_nlp_plugin.wording import Wording

_LANGUAGES = {"zh-CN": "Chinese", "zh-TW": "Chinese (Traditional)"}
_TEXT_LEVEL = "structure"  # The check that needs the whole text.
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


def _rule_of(diagnostic: Diagnostic) -> _Rule:
    kind = diagnostic.edit.kind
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
    return AnnotatedText([Annotation(fields["text"], fields["text"], is_markup=False)])


class _RuleFilter:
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
        self._mode = fields.get("mode", "")
        if self._enabled_only and not self._enabled:
            raise InputError("enabledOnly needs enabledRules or enabledCategories")

    def job(self, pipeline: Pipeline) -> CorrectionJob:
        """Return the job less the checks that the add-on's other request is for."""
        is_text_level = {"textLevelOnly": True, "allButTextLevelOnly": False}.get(self._mode)
        if is_text_level is None:
            return CorrectionJob(pipeline)
        checks = (each for each in pipeline.checks if (each.name == _TEXT_LEVEL) == is_text_level)
        return CorrectionJob(replace(pipeline, checks=tuple(checks)))

    def include(self, diagnostic: Diagnostic) -> bool:
        if diagnostic.is_suspect and not self._is_picky:
            return False
        if self._mode == "textLevelOnly" and _is_users(diagnostic):
            return False
        rule = _rule_of(diagnostic)
        for name in diagnostic.edit.rule, rule.id:  # The narrower name decides.
            if name in self._enabled or name in self._disabled:
                return name in self._enabled
        is_wanted = rule.category in self._enabled or not self._enabled_only
        return is_wanted and rule.category not in self._disabled


def _is_users(diagnostic: Diagnostic) -> bool:
    return diagnostic.edit.kind == USERS_RULE.kind.name


def _diagnostics(
    document: AnnotatedText, corrections: list[Correction], detection: Detection, language: str
) -> Iterator[Diagnostic]:
    """Yield the diagnostics. In a passage of another language, only the user's own rules hold."""
    for index, correction in enumerate(corrections):
        found = underlines(document, {index: correction}, language)
        yield from filter(_is_users, found) if index in detection.foreign else found


def _match(document: AnnotatedText, utf16: Utf16Offsets, diagnostic: Diagnostic) -> dict[str, Any]:
    source, start, end = document.source, diagnostic.start, diagnostic.end
    rule, label = _rule_of(diagnostic), label_of(diagnostic.edit, diagnostic.language)
    category = _CATEGORY_NAMES[rule.category].in_language(diagnostic.language)
    offset, length = utf16(start), utf16(end) - utf16(start)
    context_start = max(0, start - _CONTEXT)
    context = _LINE_BREAK.sub(" ", source[context_start : end + _CONTEXT])
    sentence = sentence_around(source, start, max(start, end - 1), _SENTENCE_REACH)
    replacements = () if document.has_markup(start, end) else diagnostic.replacements
    return {
        "message": diagnostic.advice,
        "shortMessage": label,
        "replacements": [{"value": replacement} for replacement in replacements],
        "offset": offset,
        "length": length,
        "context": {"text": context, "offset": offset - utf16(context_start), "length": length},
        "sentence": source[slice(*sentence)].strip(),
        "type": {"typeName": "Hint" if diagnostic.is_suspect else "Other"},
        "rule": {
            "id": rule.id,
            "subId": diagnostic.edit.rule,
            "description": label,
            "issueType": rule.issue_type,
            "category": {"id": rule.category, "name": category},
            # The browser add-on always asks for suspects, and hides them by this tag.
            "tags": ["picky"] if diagnostic.is_suspect else [],
        },
        "ignoreForIncompleteSentence": False,
        "contextForSureMatch": 0,
    }


async def _languages(request: Request) -> Response:
    languages = _LANGUAGES.items()
    return json_response([{"name": name, "code": "zh", "longCode": tag} for tag, name in languages])


def routes(service: Service, slots: Slots) -> list[Route]:
    async def check(fields: Fields) -> Response:
        language, rule_filter = _language(fields), _RuleFilter(fields)
        document = await asyncio.to_thread(_document, fields)
        passages = [passage.text for passage in document.passages]
        detection = await asyncio.to_thread(detect, passages)
        job = rule_filter.job((await service.correction_job({})).pipeline)
        corrections = await service.scheduler.results(job, [passages])
        found = _diagnostics(document, corrections, detection, job.pipeline.selector.language)
        match = partial(_match, document, Utf16Offsets(document.source))
        matches = await asyncio.to_thread(list, map(match, filter(rule_filter.include, found)))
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
