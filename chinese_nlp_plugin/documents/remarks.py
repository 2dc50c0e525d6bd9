"""The wording of our comments, which an editor can hand to an author as they are."""

from __future__ import annotations

import re
from typing import NamedTuple

from chinese_nlp_plugin.proofreading.explanations import label_of, labelled
from chinese_nlp_plugin.proofreading.words import in_its_word
from chinese_nlp_plugin.results import Correction, Edit
from chinese_nlp_plugin.wording import Wording

AUTHOR = "chinese-nlp"

_CONTEXT = 8
_WRAP = re.compile(r"(?<!\n)\n(?!\n)")
_UNSHOWABLE = re.compile("[\x00-\x1f\ud800-\udfff\ufffc\ufffe\uffff]+")
# An author who sees one of these changes needs no reason for it.
_OBVIOUS = {
    "spelling/character",
    "slips/missing",
    "slips/surplus",
    "slips/swapped",
    "punctuation/half-width-mark",
    "punctuation/half-width-brackets",
    "punctuation/straight-quotes",
    "punctuation/doubled",
    "punctuation/mismatched-pair",
}


class Remark(NamedTuple):
    """The ``lines`` of a comment on ``finding``.

    A suspect is found again by the next check, which knows its comment by the last line: one of
    ``quotations``, whichever the language was.
    """

    finding: Edit
    lines: list[str]
    quotations: tuple[str, ...] = ()


def remarks_on(correction: Correction, where: Wording | None, language: str) -> list[Remark]:
    """Return a remark for each suspect, and for each edit that is not obvious, in order.

    ``where`` names the paragraph's place, if that is not the body.
    """
    remarks = []
    for edit in correction.edits:
        if edit.message and edit.rule not in _OBVIOUS:
            lines = _lines(edit, _what_was_done(in_its_word(correction, edit)), language)
            if where:
                lines.append(Wording(f"见{where.zh}。", f"See {where.en}.").in_language(language))
            remarks.append(Remark(edit, lines))
    for suspect in correction.suspects:
        quoted = _quotation(correction, suspect)
        quotation = Wording(quoted, quoted)
        if where:
            quotation = Wording(f"{where.zh}：{quoted}", f"In {where.en}: {quoted}")
        lines = _lines(suspect, _question(in_its_word(correction, suspect)), language)
        remarks.append(Remark(suspect, [*lines, quotation.in_language(language)], quotation))
    return sorted(remarks, key=lambda remark: remark.finding.start)


def _lines(finding: Edit, proposal: Wording, language: str) -> list[str]:
    first = labelled(label_of(finding, language), proposal.in_language(language), language)
    return [_shown(line) for line in (first, finding.message) if line]


def _what_was_done(edit: Edit) -> Wording:
    old, new = f"“{edit.original}”", f"“{edit.replacement}”"
    if not edit.original:
        return Wording(f"已补入{new}。", f"Inserted {new}.")
    if not edit.replacement:
        return Wording(f"已删去{old}。", f"Deleted {old}.")
    return Wording(f"已将{old}改为{new}。", f"Changed {old} to {new}.")


def _question(suspect: Edit) -> Wording:
    old = f"“{suspect.original}”"
    choices = [f"“{choice}”" for choice in (suspect.replacement, *suspect.alternatives)]
    new = Wording("或".join(choices), " or ".join(choices))
    if suspect.replacement == suspect.original:
        return Wording(f"{old}是否有误？", f"Is {old} right?")
    if not suspect.original:
        return Wording(f"此处是否应补入{new.zh}？", f"Should {new.en} be inserted?")
    if not suspect.replacement:
        return Wording(f"{old}是否应删去？", f"Should {old} be deleted?")
    return Wording(f"{old}是否应为{new.zh}？", f"Should {old} be {new.en}?")


def _quotation(correction: Correction, suspect: Edit) -> str:
    """Quote the suspect in the corrected text, which is what the next check will read."""
    earlier = (edit for edit in correction.edits if edit.end <= suspect.start)
    start = suspect.start + sum(len(edit.replacement) - len(edit.original) for edit in earlier)
    text, end = correction.corrected, start + len(suspect.original)
    before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
    return _shown(f"{before}【{suspect.original}】{after}")


def _shown(text: str) -> str:
    """Return the text without its wraps, and with a space for what cannot be shown."""
    return _UNSHOWABLE.sub(" ", _WRAP.sub("", text))
