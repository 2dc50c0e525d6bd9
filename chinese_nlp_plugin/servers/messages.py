"""What an editor or an add-on says of a mark."""

from __future__ import annotations

from dataclasses import replace

from chinese_nlp_plugin.engine.marks import Mark
from chinese_nlp_plugin.engine.processed import proposes
from chinese_nlp_plugin.proofreading.explanations import explanation
from chinese_nlp_plugin.wording import Wording

_CHECK = Wording("请核对“{old}”。{reason}", "Check “{old}”. {reason}")
_REMOVE = Wording("建议删去“{old}”。{reason}", "Remove “{old}”. {reason}")
_INSERT = Wording("建议补上“{new}”。{reason}", "Insert “{new}”. {reason}")
_CHANGE = Wording("建议将“{old}”改为“{new}”。{reason}", "Change “{old}” to “{new}”. {reason}")


def message_of(mark: Mark, language: str) -> str:
    """Its kind, what to do, why, and the id of its rule."""
    edit = mark.edit
    old, new = ("".join(text.splitlines()) for text in (edit.original, edit.replacement))
    form = _CHECK if not proposes(edit) else _REMOVE if not new else _CHANGE if old else _INSERT
    advice = form.in_language(language).format(old=old, new=new, reason=edit.message)
    return explanation(replace(edit, message=advice), language, mark.is_suspect)
