"""The table of reports. A new one is a module here, and a row below."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from chinese_nlp_plugin.wording import DEFAULT_LANGUAGE

if TYPE_CHECKING:
    from chinese_nlp_plugin.reports.renderer import Renderer

# Each format is the module of that name. Its row gives the class for each command that offers it.
_RENDERERS = {
    "text": {"correct": "CorrectedText", "tag": "TaggedText"},
    "diff": {"correct": "Diff", "proofread": "Diff"},
    "jsonl": {"correct": "CorrectedJson", "proofread": "CorrectedJson", "tag": "TaggedJson"},
    "records": {"tag": "Records"},
    "index": {"tag": "Index"},
    "conll": {"tag": "Conll"},
    "html": {"correct": "CorrectedPage", "proofread": "FindingsPage", "tag": "TaggedPage"},
    "csv": {"proofread": "Errata"},
    "patch": {"proofread": "Patch"},
    "sarif": {"proofread": "Sarif"},
    "github": {"proofread": "Annotations"},
}


def formats_of(command: str) -> list[str]:
    """Return what a command's ``--format`` takes."""
    return [name for name, row in _RENDERERS.items() if command in row]


def renderer_for(
    command: str, name: str, coloured: bool = False, language: str = DEFAULT_LANGUAGE
) -> Renderer[Any]:
    """Return a renderer for one report. Only its own module is imported."""
    module = import_module(f"{__package__}.{name}")
    renderer: Renderer[Any] = getattr(module, _RENDERERS[name][command])(coloured, language)
    return renderer
