"""The format ``diff``: a line for each finding, which starts with ``file:line:column``."""

from __future__ import annotations

from chinese_nlp_plugin.documents.passages import LINE_BREAK
from chinese_nlp_plugin.project.processed import Checked, proposes
from chinese_nlp_plugin.reports.findings import PlacedEdit, findings_of, quoted_if_blank
from chinese_nlp_plugin.reports.names import UNPRINTABLE, printable
from chinese_nlp_plugin.reports.renderer import Renderer
from chinese_nlp_plugin.results import Correction
from chinese_nlp_plugin.text.reading import PLACEHOLDER
from chinese_nlp_plugin.text.splitting import sentences

_LONGEST_SIDE = 48  # Of a sentence. More is cut off.


class Diff(Renderer[Correction]):
    """After its place come the change, the confidence, the sentence and the kind."""

    def render(self, checked: Checked) -> str:
        return "".join(map(self.describe, findings_of(checked)))

    def describe(self, finding: PlacedEdit) -> str:
        """The line for one finding."""
        edit, (line, column) = finding.edit, finding.start
        before, after = map(_shown, _sentence_around(finding))
        old, new = _shown(edit.original), _shown(edit.replacement)
        change, marked = quoted_if_blank(old), self._queried(old)
        if proposes(edit):
            change, marked = f"{change} -> {quoted_if_blank(new)}", self._replaced(old, new)
        kind = f"{edit.kind}, suspect" if finding.is_suspect else edit.kind
        place = f"{printable(finding.document.name)}:{line}:{column}"
        return f"{place}: {change} ({edit.confidence:.2f})  {before}{marked}{after}  [{kind}]\n"

    def _queried(self, text: str) -> str:
        return f"\x1b[33;4m{text}\x1b[0m" if self.coloured else f"[?{text}?]"

    def _replaced(self, old: str, new: str) -> str:
        if self.coloured:
            return f"\x1b[31;9m{old}\x1b[0m\x1b[32;1m{new}\x1b[0m"
        return (f"[-{old}-]" if old else "") + (f"{{+{new}+}}" if new else "")


def _shown(text: str) -> str:
    return UNPRINTABLE.sub(" ", _unwrapped(text)).replace(PLACEHOLDER, "…")


def _unwrapped(text: str) -> str:
    """The text on one line. A break that the writer meant leaves a space."""
    return text.replace(LINE_BREAK, " ").replace("\n", "")


def _sentence_around(finding: PlacedEdit) -> tuple[str, str]:
    """The rest of the finding's sentence, before it and after it."""
    text, edit = finding.passage.text, finding.edit
    before = _unwrapped(text[max(0, edit.start - _LONGEST_SIDE) : edit.start])
    after = _unwrapped(text[edit.end : edit.end + _LONGEST_SIDE])
    nearby = before + _unwrapped(edit.original) + after
    finding_end = len(nearby) - len(after)
    ends = [end for _, end in sentences(nearby)]
    start = max((end for end in ends if end <= len(before) and end < len(nearby)), default=0)
    end = min((end for end in ends if end >= finding_end and end > start), default=len(nearby))
    return before[start:].lstrip(), nearby[finding_end:end].rstrip()
