"""The page's settings: the server's own, and over them what its user has changed."""

from __future__ import annotations

import hashlib
from typing import Any

from chinese_nlp_plugin.documents.table import BY_SUFFIX
from chinese_nlp_plugin.engine.jobs import CorrectionJob
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.proofreading import registry
from chinese_nlp_plugin.servers.http.endpoint import MAX_CHARACTERS, Fields, field_of
from chinese_nlp_plugin.servers.http.service import Service
from chinese_nlp_plugin.servers.http.uploads import MAX_FILE_BYTES
from chinese_nlp_plugin.wording import DEFAULT_LANGUAGE, LANGUAGES


def language_of(fields: Fields) -> str:
    language: str = field_of(fields, "language", (str,), "a string") or DEFAULT_LANGUAGE
    if language not in LANGUAGES:
        raise InputError(f"language must be one of {', '.join(LANGUAGES)}")
    return language


def _labels() -> dict[str, tuple[str, str]]:
    """What the page calls each check and each kind, in the form of its own strings."""
    wordings = {f"check_{check.name}": check.summary for check in registry.CHECKS}
    wordings |= {f"kind_{name}": kind.label for name, kind in registry.kinds().items()}
    return {key: (zh, en[:1].upper() + en[1:]) for key, (zh, en) in wordings.items()}


async def _defaults(service: Service) -> dict[str, Any]:
    """What runs unless the page asks otherwise. ``stamp`` changes whenever any of it does."""
    pipeline = (await service.correction_job({})).pipeline
    defaults = {
        "checks": [check.name for check in pipeline.checks],
        "available_checks": [check.name for check in pipeline.available_checks()],
        "min_confidence": pipeline.selector.min_confidence,
        "words": service.words.read(),
    }
    return defaults | {"stamp": hashlib.sha256(ascii(defaults).encode()).hexdigest()[:16]}


async def served(service: Service) -> dict[str, Any]:
    """All that the page must know of its server."""
    return await _defaults(service) | {
        "known_checks": [check.name for check in registry.CHECKS],
        "labels": _labels(),
        "max_characters": MAX_CHARACTERS,
        "max_file_bytes": MAX_FILE_BYTES,
        "suffixes": list(BY_SUFFIX),
    }


async def job_of(service: Service, fields: Fields) -> tuple[CorrectionJob, str]:
    """The job for the page's request, and the stamp of the defaults under it.

    ``switches`` turns checks on or off by name. One that this server cannot run is passed over,
    and switches that would leave no check are too.
    """
    switches = field_of(fields, "switches", (dict,), "an object") or {}
    defaults = await _defaults(service)
    on = [n for n in defaults["available_checks"] if switches.get(n, n in defaults["checks"])]
    checks = on if on and on != defaults["checks"] else None
    asked = {"checks": checks, "min_confidence": fields.get("min_confidence")}
    pipeline = (await service.correction_job(asked)).pipeline.with_language(language_of(fields))
    return CorrectionJob(pipeline), defaults["stamp"]
