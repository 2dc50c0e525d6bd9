"""``--statistics``: the number of findings of each rule, in place of the findings."""

from __future__ import annotations

from chinese_nlp_plugin.engine.processed import Checked
from chinese_nlp_plugin.engine.summary import Summary
from chinese_nlp_plugin.proofreading import registry
from chinese_nlp_plugin.reports.renderer import Renderer
from chinese_nlp_plugin.results import Correction


class Statistics(Renderer[Correction]):
    """A table with a row for each rule that has found anything, the busiest first."""

    def render(self, checked: Checked) -> str:
        return ""

    def tail(self, summary: Summary) -> str:
        rules, rows = registry.rules(), []
        for rule, total in (summary.edits + summary.suspects).most_common():
            counts = total, summary.edits[rule], summary.safe[rule], summary.suspects[rule]
            rows.append(_row(counts, f"{rule}  {rules[rule].message.in_language(self.language)}"))
        header = _row(("findings", "edits", "safe", "suspects"), "rule")
        return header + "".join(rows) if rows else ""


def _row(cells: tuple[object, ...], text: str) -> str:
    return "".join(f"{cell:>8}  " for cell in cells) + text + "\n"
