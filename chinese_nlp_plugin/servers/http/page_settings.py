"""The page's settings: the server's own, and over them what its user has changed."""

from __future__ import annotations

from typing import Any

from chinese_nlp_plugin.documents.table import BY_SUFFIX
from chinese_nlp_plugin.documents.unread import Unread
from chinese_nlp_plugin.engine.jobs import CorrectionJob
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.proofreading import registry
from chinese_nlp_plugin.servers.http.endpoint import MAX_CHARACTERS, Fields, field_of
from chinese_nlp_plugin.servers.http.service import Service
from chinese_nlp_plugin.servers.http.uploads import MAX_FILE_BYTES, can_show
from chinese_nlp_plugin.wording import DEFAULT_LANGUAGE, LANGUAGES, Wording


def language_of(fields: Fields) -> str:
    language: str = field_of(fields, "language", (str,), "a string") or DEFAULT_LANGUAGE
    if language not in LANGUAGES:
        raise InputError(f"language must be one of {', '.join(LANGUAGES)}")
    return language


def _labels() -> dict[str, tuple[str, str]]:
    """Return the names of checks, kinds and reasons for not reading, as strings of the page."""
    wordings = {f"check_{check.name}": check.summary for check in registry.CHECKS}
    wordings |= {f"kind_{name}": kind.label for name, kind in registry.kinds().items()}
    for why in Unread:
        zh, en = why.value
        wordings[f"cause_{why.name}"] = Wording(
            f"未检查：{{}} 个汉字{zh}", f"not read: {{}} Chinese character{{s}} {en}"
        )
    return {key: (zh, en[:1].upper() + en[1:]) for key, (zh, en) in wordings.items()}


async def _defaults(service: Service) -> dict[str, Any]:
    """Return what runs unless the page asks otherwise. ``stamp`` changes with any setting."""
    pipeline = (await service.correction_job({})).pipeline
    return {
        "checks": [check.name for check in pipeline.checks],
        "available_checks": [check.name for check in pipeline.available_checks()],
        "min_confidence": pipeline.selector.min_confidence,
        "ignored_rules": sorted(pipeline.selector.ignored),
        "words": service.words.read(),
        "stamp": str(hash(pipeline)),
    }


async def served(service: Service) -> dict[str, Any]:
    """Return all that the page must know of its server."""
    return await _defaults(service) | {
        "known_checks": [check.name for check in registry.CHECKS],
        "labels": _labels(),
        "max_characters": MAX_CHARACTERS,
        "max_file_bytes": MAX_FILE_BYTES,
        "suffixes": [suffix for suffix, format in BY_SUFFIX.items() if can_show(format)],
    }


async def job_of(service: Service, fields: Fields) -> tuple[CorrectionJob, str]:
    """Return the job for the page's request, and the stamp of the server's own settings.

    ``switches`` turns checks on or off by name. A check that this server cannot run stays off, and
    switches that would turn every check off are not obeyed.
    """
    switches = field_of(fields, "switches", (dict,), "an object") or {}
    defaults = await _defaults(service)
    on = [n for n in defaults["available_checks"] if switches.get(n, n in defaults["checks"])]
    checks = on if on and on != defaults["checks"] else None
    asked = {"checks": checks, "min_confidence": fields.get("min_confidence")}
    pipeline = (await service.correction_job(asked)).pipeline.with_language(language_of(fields))
    return CorrectionJob(pipeline), defaults["stamp"]
