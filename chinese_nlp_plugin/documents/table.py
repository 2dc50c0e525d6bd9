"""The table of formats. A new format is a module in ``formats``, and a row here."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import DecodedText

if TYPE_CHECKING:
    from chinese_nlp_plugin.documents.document import Document


@dataclass(frozen=True)
class Source:
    """What a reader is given. ``decode`` gives the text of ``data``."""

    name: str
    data: bytes
    decode: Callable[[], DecodedText]
    join_lines: bool = True
    switches: bool = True
    fields: Sequence[str] = ()


Reader = Callable[[Source], "Document"]


@dataclass(frozen=True)
class Format:
    """One row of the table.

    Attributes:
        name: what ``--input-format`` takes. It is the format's language id in editors too.
        extensions: divided by spaces.
        language_ids: what else editors call it, divided by spaces.
        max_mebibytes: the largest file, if that is not the usual limit for text.
        is_text: whether the file is text, which an editor can show and a patch can change.
        is_plain: whether any of its lines can be read without the others.
        is_data: whether it has fields, and is read only if it is named or in ``include``.
        read_comments: the reader for a data file that is neither, but has comments.
        is_writable: whether its prose can be told from its syntax.
        copy_only: whether findings are written only to a copy, and never to the file itself.
    """

    name: str
    extensions: str
    read: Reader
    language_ids: str = ""
    max_mebibytes: int | None = None
    is_text: bool = True
    is_plain: bool = False
    is_data: bool = False
    read_comments: Reader | None = None
    is_writable: bool = True
    copy_only: bool = False

    @property
    def suffixes(self) -> list[str]:
        return [f".{extension}" for extension in self.extensions.split()]

    def format_when_walking(self) -> Format | None:
        """Return how to read a file that was found in a folder, or None to leave it alone."""
        if not self.is_data:
            return self
        if self.read_comments is None:
            return None
        return replace(self, read=self.read_comments, is_data=False, max_mebibytes=None)

    def why_not_written(self, name: str) -> str | None:
        """Return why the file ``name`` cannot be changed, or None if it can be."""
        if self.is_writable:
            return None
        suffix = PurePath(name).suffix
        files = f"{suffix} files" if suffix else "files with no extension"
        return (
            f"{files} have no reader, so an edit might break their syntax; "
            "if it is plain prose, give --input-format text on the command line"
        )

    def check_writable(self, name: str) -> None:
        """Refuse to change a file that has no reader."""
        if cause := self.why_not_written(name):
            raise InputError(f"{name}: not changed: {cause}")


def _load(path: str) -> Any:
    """Import the reader ``module.name`` of this package. Parsers are slow to import."""
    module, _, name = path.rpartition(".")
    return getattr(import_module(f"{__package__}.{module}"), name)


def _text(path: str) -> Reader:
    return lambda file: _load(f"formats.{path}")(file.name, file.decode(), file.switches)


def _plain(file: Source) -> Document:
    return _text("plain.Paragraphs" if file.join_lines else "plain.Lines")(file)


def _binary(name: str, extensions: str, path: str, copy_only: bool = False) -> Format:
    def read(file: Source) -> Document:
        return _load(path)(file.name, file.data)

    return Format(name, extensions, read, max_mebibytes=256, is_text=False, copy_only=copy_only)


def _comments(lexer: str) -> Reader:
    path = "formats.source_code.SourceCode"
    return lambda file: _load(path)(file.name, file.decode(), lexer, file.switches)


def _code(lexer: str, extensions: str, language_ids: str = "") -> Format:
    """Return the format of a programming language, named after its lexer in Pygments."""
    return Format(lexer, extensions, _comments(lexer), language_ids)


def _data(name: str, extensions: str, path: str, **more: Any) -> Format:
    def read(file: Source) -> Document:
        return _load(f"formats.{path}")(file.name, file.decode(), file.switches, file.fields)

    return Format(name, extensions, read, is_data=True, **more)


TEXT = Format("text", "txt text", _plain, "plaintext gitcommit git-commit", is_plain=True)
NO_READER = replace(TEXT, name="unknown", extensions="", language_ids="", is_writable=False)

_ROWS = (
    TEXT,
    _binary("docx", "docx docm dotx dotm", "word.document.WordDocument"),
    _binary("pptx", "pptx pptm ppsx potx", "formats.powerpoint.PowerPoint", copy_only=True),
    _binary("pdf", "pdf", "formats.pdf.document.Pdf", copy_only=True),
    Format("markdown", "md markdown mdown mkd qmd rmd", _text("markdown.Markdown"), "quarto rmd"),
    Format("mdx", "mdx", _text("mdx.Mdx")),
    Format("rst", "rst rest", _text("rst.document.RestructuredText"), "restructuredtext"),
    Format("ipynb", "ipynb", _text("notebook.Notebook"), max_mebibytes=64),
    Format("html", "html htm xhtml", _text("html.Html")),
    Format("latex", "tex ltx", _text("latex.Latex"), "tex"),
    Format("srt", "srt", _text("subtitles.SubRip")),
    Format("vtt", "vtt", _text("subtitles.WebVtt")),
    Format("ass", "ass ssa", _text("substation.SubStation"), "ssa"),
    _data("csv", "csv", "delimited.Csv", max_mebibytes=64),
    _data("tsv", "tsv", "delimited.Tsv", max_mebibytes=64),
    _data("json", "json arb", "json.Json", max_mebibytes=64),
    _data("jsonl", "jsonl ndjson", "json.JsonLines", max_mebibytes=64),
    _data("yaml", "yaml yml", "yaml.Yaml", max_mebibytes=8, read_comments=_comments("yaml")),
    _data("po", "po pot", "po.Po", max_mebibytes=16),
    _code("bash", "sh bash zsh", "sh shellscript"),
    _code("c", "c"),
    _code("cpp", "h cc cpp cxx hh hpp cu"),
    _code("csharp", "cs"),
    _code("css", "css"),
    _code("dart", "dart"),
    _code("go", "go"),
    _code("java", "java"),
    _code("javascript", "js mjs cjs"),
    _code("jsx", "jsx", "javascriptreact"),
    _code("julia", "jl"),
    _code("kotlin", "kt kts"),
    _code("lua", "lua"),
    _code("perl", "pl pm"),
    _code("php", "php"),
    _code("protobuf", "proto"),
    _code("python", "py pyi pyw"),
    _code("r", "r"),
    _code("ruby", "rb"),
    _code("rust", "rs"),
    _code("scala", "scala"),
    _code("scss", "scss"),
    _code("sql", "sql"),
    _code("swift", "swift"),
    _code("toml", "toml"),
    _code("tsx", "tsx", "typescriptreact"),
    _code("typescript", "ts mts cts"),
)
FORMATS = {row.name: row for row in _ROWS}
BY_SUFFIX = {suffix: row for row in _ROWS for suffix in row.suffixes}
BY_LANGUAGE_ID = {each: row for row in _ROWS for each in (row.name, *row.language_ids.split())}

# Files that people take for documents, but that cannot be read, each with what to save it as.
SAVE_AS = {
    **dict.fromkeys((".doc", ".odt", ".pages", ".rtf", ".wps"), ".docx"),
    **dict.fromkeys((".et", ".numbers", ".ods", ".xls", ".xlsx"), ".csv"),
    **dict.fromkeys((".dps", ".odp", ".pps", ".ppt"), ".pptx"),
}
