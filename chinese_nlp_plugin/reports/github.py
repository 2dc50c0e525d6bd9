"""The format ``github``: the commands that make GitHub Actions annotate a pull request."""

from __future__ import annotations

from chinese_nlp_plugin.engine.diagnostics import Diagnostic, diagnostics_of
from chinese_nlp_plugin.engine.paths import is_file
from chinese_nlp_plugin.engine.processed import Checked
from chinese_nlp_plugin.engine.summary import Summary
from chinese_nlp_plugin.reports.excerpts import (
    annotation,
)
from chinese_nlp_plugin.reports.names import from_repository, printable
from chinese_nlp_plugin.reports.renderer import Renderer
from chinese_nlp_plugin.results import Correction

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


class Annotations(Renderer[Correction]):
    """An edit is a warning, a suspect is a notice, and a file that failed is an error."""

    def render(self, checked: Checked) -> str:
        name = checked.document.name
        file = from_repository(name).as_posix() if is_file(name) else name
        return "".join(
            _command_for(file, each, each.level(checked.levels)) for each in diagnostics_of(checked)
        )

    def tail(self, summary: Summary) -> str:
        return "".join(_command("error", {}, failure) for failure in summary.failures)


def _command_for(file: str, diagnostic: Diagnostic, level: str) -> str:
    properties: dict[str, object] = {"file": file}
    if diagnostic.region:
        (line, column), (end_line, end_column) = diagnostic.region
        if line == end_line:
            properties |= {"line": line, "col": column, "endColumn": end_column}
        else:  # GitHub takes columns only within one line.
            properties |= {"line": line, "endLine": end_line}
    return _command("notice" if level == "note" else level, properties, annotation(diagnostic))


def _command(level: str, properties: dict[str, object], message: str) -> str:
    listed = [f"{key}={str(value).translate(_IN_PROPERTY)}" for key, value in properties.items()]
    command = f"{level} {','.join(listed)}" if listed else level
    return printable(f"::{command}::{message.translate(_IN_MESSAGE)}") + "\n"
