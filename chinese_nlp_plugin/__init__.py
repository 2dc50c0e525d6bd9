"""Chinese spelling correction and named-entity tagging, as a fairseq plugin and as a library.

Importing this package loads neither torch nor fairseq.
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

from chinese_nlp_plugin.errors import InputError, require
from chinese_nlp_plugin.results import Correction, Edit, Entity, Tagging

if TYPE_CHECKING:
    from chinese_nlp_plugin.corrector import Corrector
    from chinese_nlp_plugin.tagger import Tagger

__version__ = "0.4.0"
__all__ = [
    "Correction",
    "Corrector",
    "Edit",
    "Entity",
    "InputError",
    "Tagger",
    "Tagging",
    "register",
]


def register() -> None:
    """Register the plugin with fairseq, as ``--user-dir chinese_nlp_plugin`` does.

    Raises:
        InputError: if the extra ``fairseq`` is not installed.
    """
    for module in ("fairseq", "torchcrf"):
        require(module, extra="fairseq")
    importlib.import_module(f"{__name__}.tasks")


def __getattr__(name: str) -> Any:
    if name in ("Corrector", "Tagger"):
        return getattr(importlib.import_module(f"{__name__}.{name.lower()}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
