"""A reranker's weights as they are stored: one for each regression and name of evidence."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from chinese_nlp_plugin.errors import InputError, check_version
from chinese_nlp_plugin.proofreading.model.reranker.evidence import NAMES
from chinese_nlp_plugin.storage.hashed_counts import Arrays

Coefficients = Mapping[str, float]  # By the name of the evidence.

REGRESSIONS = ("spelling", "slips", "masked")
VERSION = 3  # Of the names. Raise it when one is added or renamed, and never change a meaning.

_VERSION_KEY = "evidence_version"  # Version 1 has none.
_RENAMED_IN_VERSION_2 = {
    "network": "logit",
    "network's doubt": "error logit",
    "network's lead": "logit over kept",
    "network's assurance": "positive logit",
}


def pack_weights(weights: Mapping[str, Coefficients]) -> Arrays:
    """Return the arrays that, with those of the word counts, make a ``Reranker``."""
    return {_VERSION_KEY: np.array([VERSION])} | {
        f"{regression}/{name}": np.array([value])
        for regression, named in weights.items()
        for name, value in named.items()
    }


def unpack_weights(arrays: Arrays, where: object) -> dict[str, dict[str, float]]:
    """Return each regression's weights under today's names, and refuse an unknown name."""
    version = int(arrays[_VERSION_KEY][0]) if _VERSION_KEY in arrays else 1
    check_version(version, where, VERSION)
    renamed = _RENAMED_IN_VERSION_2 if version == 1 else {}
    weights: dict[str, dict[str, float]] = {regression: {} for regression in REGRESSIONS}
    for key in sorted(key for key in arrays if "/" in key):
        regression, name = key.split("/", 1)
        name = renamed.get(name, name)
        if regression not in weights or name not in NAMES:
            raise InputError(f"{where}: damaged: it weighs {key!r}, which is no known evidence")
        weights[regression][name] = float(arrays[key][0])
    return weights
