"""Opening a file as the document that its name says it is."""

from __future__ import annotations

import os
from pathlib import PurePath

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.formats import plain, subtitles
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import DecodedText, StrPath, decode, read_bytes

PLAIN, WORD = "plaintext", "docx"
MAX_TEXT_BYTES = 32 << 20
MAX_WORD_BYTES = 256 << 20

# Formats have the names that editors give them. Those of source code are Pygments' names too.
_EXTENSIONS = {
    PLAIN: "txt text",
    WORD: "docx docm dotx dotm",
    "markdown": "md markdown mdown mkd mdx qmd rmd",
    "html": "html htm xhtml",
    "latex": "tex ltx",
    "srt": "srt",
    "vtt": "vtt",
    "bash": "sh bash zsh",
    "c": "c",
    "cpp": "h cc cpp cxx hh hpp cu",
    "csharp": "cs",
    "css": "css",
    "dart": "dart",
    "go": "go",
    "java": "java",
    "javascript": "js mjs cjs",
    "jsx": "jsx",
    "julia": "jl",
    "kotlin": "kt kts",
    "lua": "lua",
    "perl": "pl pm",
    "php": "php",
    "protobuf": "proto",
    "python": "py pyi pyw",
    "r": "r",
    "ruby": "rb",
    "rust": "rs",
    "scala": "scala",
    "scss": "scss",
    "sql": "sql",
    "swift": "swift",
    "toml": "toml",
    "tsx": "tsx",
    "typescript": "ts mts cts",
    "yaml": "yaml yml",
}
_FORMATS = {f".{suffix}": name for name, line in _EXTENSIONS.items() for suffix in line.split()}
_OTHER_NAMES = {
    "javascriptreact": "jsx",
    "sh": "bash",
    "shellscript": "bash",
    "tex": "latex",
    "typescriptreact": "tsx",
}
_TO_BE_SAVED_AS_WORD = {".doc", ".odt", ".pages", ".pdf", ".rtf", ".wps"}


def format_of(name: StrPath, language: str | None = None) -> str | None:
    """The format that a file's extension, or else an editor's language id, names. Or None."""
    by_extension = _FORMATS.get(PurePath(name).suffix.lower())
    if by_extension or language is None:
        return by_extension
    language = _OTHER_NAMES.get(language, language)
    return language if language in _EXTENSIONS else None


def is_plain(name: StrPath) -> bool:
    """Whether a file of this name is read as plain text."""
    is_refused = PurePath(name).suffix.lower() in _TO_BE_SAVED_AS_WORD
    return format_of(name) in (PLAIN, None) and not is_refused


def read_document(
    path: StrPath, encoding: str | None = None, *, join_lines: bool = True, switches: bool = True
) -> Document:
    """Open a file on disk, as ``open_document`` does. One that is too large is not read."""
    name = os.fspath(path)
    if os.path.isfile(name):
        _check_size(name, os.path.getsize(name))
    return open_document(name, read_bytes(name), encoding, join_lines=join_lines, switches=switches)


def open_document(
    name: str,
    data: bytes,
    encoding: str | None = None,
    *,
    join_lines: bool = True,
    switches: bool = True,
) -> Document:
    """Open a file's bytes. A name with no known extension is taken for plain text.

    Without ``join_lines``, each line of plain text is a passage. Without ``switches``, all prose
    is read, whatever the comments say.
    """
    _check_size(name, len(data))
    suffix = PurePath(name).suffix.lower()
    if suffix in _TO_BE_SAVED_AS_WORD:
        raise InputError(f"{name}: {suffix} files cannot be read; save it as .docx")
    kind = format_of(name)
    if kind == WORD:
        from chinese_nlp_plugin.documents.word.document import WordDocument

        return WordDocument(name, data)
    return _open_decoded(name, decode(data, name, encoding), kind, join_lines, switches)


def open_text(
    name: str,
    text: str,
    language: str | None = None,
    *,
    join_lines: bool = True,
    switches: bool = True,
) -> TextDocument:
    """Open a string, such as an editor's buffer. Offsets count from its first character."""
    data = text.encode("utf-8", "surrogatepass")
    decoded = DecodedText(name, text, "utf-8", has_bom=False, data=data)
    return _open_decoded(name, decoded, format_of(name, language), join_lines, switches)


def _check_size(name: str, size: int) -> None:
    limit = MAX_WORD_BYTES if format_of(name) == WORD else MAX_TEXT_BYTES
    if size > limit:
        raise InputError(f"{name}: the file is larger than the limit of {limit >> 20} MiB")


def _open_decoded(
    name: str, decoded: DecodedText, kind: str | None, join_lines: bool, switches: bool
) -> TextDocument:
    if kind == "markdown":
        from chinese_nlp_plugin.documents.formats.markdown import Markdown

        return Markdown(name, decoded, switches)
    if kind == "html":
        from chinese_nlp_plugin.documents.formats.html import Html

        return Html(name, decoded, switches)
    if kind == "latex":
        from chinese_nlp_plugin.documents.formats.latex import Latex

        return Latex(name, decoded, switches)
    if kind == "srt":
        return subtitles.SubRip(name, decoded, switches)
    if kind == "vtt":
        return subtitles.WebVtt(name, decoded, switches)
    if kind is None or kind in (PLAIN, WORD):  # Only a string can get here with Word's name.
        return (plain.Paragraphs if join_lines else plain.Lines)(name, decoded, switches)

    from chinese_nlp_plugin.documents.formats.source_code import SourceCode

    return SourceCode(name, decoded, kind, switches)
