"""The check ``slips``: missing, surplus, doubled and swapped characters."""

from __future__ import annotations

from collections.abc import Iterator

from chinese_nlp_plugin.proofreading.findings import Finding, Subject
from chinese_nlp_plugin.text.reading import PLACEHOLDER

KINDS = ("missing", "surplus", "swapped")


def check(subject: Subject) -> Iterator[Finding]:
    """The model's slips, less those that the layout may explain.

    Lines or cells that were joined can look like a slip at the seam, and so can inline code.
    """
    reading = subject.reading
    for finding in subject.proposed:
        if finding.kind in KINDS:
            reach = max(1, finding.end - finding.start)  # As far as the other copy of a double.
            start, end = max(0, finding.start - reach), finding.end + 1
            if reading.is_unbroken(start, end) and PLACEHOLDER not in reading.text[start:end]:
                yield finding
