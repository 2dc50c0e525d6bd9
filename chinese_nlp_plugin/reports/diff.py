"""The format ``diff``: a line for each finding, which starts with ``file:line:column``."""

from __future__ import annotations

from dataclasses import dataclass

from chinese_nlp_plugin.documents.passages import LINE_BREAK
from chinese_nlp_plugin.reports.findings import Placed, findings_of, quoted_if_blank
from chinese_nlp_plugin.reports.names import UNPRINTABLE, printable
from chinese_nlp_plugin.reports.results import Checked, Report
from chinese_nlp_plugin.results import Correction
from chinese_nlp_plugin.text.reading import PLACEHOLDER
from chinese_nlp_plugin.text.splitting import sentences

_CONTEXT = 16  # Characters on each side of an edit.
_LONGEST_SIDE = 48  # Of a sentence. More is cut off.


@dataclass(frozen=True)
class Diff(Report[Correction]):
    """A ``detailed`` one has suspects too, and gives each finding's sentence and kind."""

    detailed: bool = False
    coloured: bool = False

    def render(self, checked: Checked) -> str:
        return "".join(self.describe(each) for each in findings_of(checked, self.detailed))

    def describe(self, finding: Placed) -> str:
        """The line for one finding."""
        edit, (line, column) = finding.edit, finding.start
        before, after = _sentence_around(finding) if self.detailed else _text_around(finding)
        old, new = _shown(edit.original), _shown(edit.replacement)
        context = _shown(before) + self._marked(old, new) + _shown(after)
        if self.detailed:
            old, new = quoted_if_blank(old), quoted_if_blank(new)
            context += f"  [{edit.kind}, suspect]" if finding.is_suspect else f"  [{edit.kind}]"
        place = f"{printable(finding.document.name)}:{line}:{column}"
        return f"{place}: {old} -> {new} ({edit.confidence:.2f})  {context}\n"

    def _marked(self, old: str, new: str) -> str:
        if self.coloured:
            return f"\x1b[31;9m{old}\x1b[0m\x1b[32;1m{new}\x1b[0m"
        return (f"[-{old}-]" if old else "") + (f"{{+{new}+}}" if new else "")


def _shown(text: str) -> str:
    return UNPRINTABLE.sub(" ", _unwrapped(text)).replace(PLACEHOLDER, "…")


def _unwrapped(text: str) -> str:
    """The text on one line. A break that the writer meant leaves a space."""
    return text.replace(LINE_BREAK, " ").replace("\n", "")


def _text_around(finding: Placed, reach: int = _CONTEXT) -> tuple[str, str]:
    text, start, end = finding.passage.text, finding.edit.start, finding.edit.end
    return text[max(0, start - reach) : start], text[end : end + reach]


def _sentence_around(finding: Placed) -> tuple[str, str]:
    """The rest of the finding's sentence, before it and after it."""
    before, after = map(_unwrapped, _text_around(finding, _LONGEST_SIDE))
    nearby = before + _unwrapped(finding.edit.original) + after
    finding_end = len(nearby) - len(after)
    ends = [end for _, end in sentences(nearby)]
    start = max((end for end in ends if end <= len(before) and end < len(nearby)), default=0)
    end = min((end for end in ends if end >= finding_end and end > start), default=len(nearby))
    return before[start:].lstrip(), nearby[finding_end:end].rstrip()
