"""A project's settings, which live in ``.chinese-nlp.toml``."""

from __future__ import annotations

import difflib
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import tomlkit
from pathspec import GitIgnoreSpec
from tomlkit.exceptions import ParseError, TOMLKitError

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import StrPath, read_lines, replacing_file
from chinese_nlp_plugin.files.word_lists import Advice, check_rule
from chinese_nlp_plugin.wording import LANGUAGES

if TYPE_CHECKING:
    from chinese_nlp_plugin.proofreading.pipeline import Pipeline

CONFIG_NAME = ".chinese-nlp.toml"


@dataclass(frozen=True)
class Config:
    """The settings of the file at ``path``. ``Config()`` stands for a project that has none."""

    path: Path | None = None
    checks: tuple[str, ...] | None = None
    min_confidence: float | None = None
    protect: tuple[str, ...] = field(default=(), hash=False)  # The lists may be long.
    rules: Mapping[str, str | Advice] = field(default_factory=dict, hash=False)
    exclude: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    levels: Mapping[str, str] = field(default_factory=dict, hash=False)  # By a rule's id.
    language: str | None = None
    baseline: str | None = None  # From the folder of ``path``.

    def overridden_by(self, other: Config) -> Config:
        """Return these settings with the other's values, and with its lists added to ours."""
        least = self.min_confidence if other.min_confidence is None else other.min_confidence
        return replace(
            self,
            checks=other.checks or self.checks,
            min_confidence=least,
            protect=self.protect + other.protect,
            rules={**self.rules, **other.rules},
            ignore=self.ignore + other.ignore,
            language=other.language or self.language,
        )

    def apply_to(self, pipeline: Pipeline) -> Pipeline:
        """Return the pipeline with these settings. If they name no checks, it has all."""
        listed = pipeline.with_threshold(self.min_confidence).with_lists(self.protect, self.rules)
        worded = listed.with_language(self.language) if self.language else listed
        return worded.ignoring(self.ignore).with_checks(self.checks or "all")


def find_config(start: StrPath) -> Path | None:
    """Return the nearest config file in or above ``start``, which is a file or a folder."""
    place = Path(os.path.abspath(start))
    for folder in (place, *place.parents):
        if os.path.isfile(folder / CONFIG_NAME):
            return folder / CONFIG_NAME
    return None


def current_config(path: Path | None) -> Config:
    """Return the settings of a file, which is read again only when it has changed."""
    if path is None:
        return Config()
    if not path.is_file():  # It is missing, or a pipe that can be read only once.
        return _read_version(path, None)
    status = path.stat()
    return _read_version(path, (status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=64)
def _read_version(path: Path, version: object) -> Config:
    return read_config(path)


def read_config(path: StrPath) -> Config:
    """Return the settings of one file. An unknown key or a bad value is an error with its line."""
    text, _ = _read(path)
    settings: dict[str, Any] = {}
    for key, value in _parse(path, text).unwrap().items():
        line = _line_of(key, text)
        if key not in _SETTINGS:
            raise InputError(_unknown(key), path, line, "unknown-setting")
        try:
            settings[key.replace("-", "_")] = _SETTINGS[key](value)
        except ValueError as error:
            line = _line_of(error.entry, text, line) if isinstance(error, _BadEntry) else line
            raise InputError(f"{key}: {error}", path, line, "bad-setting") from None
    return Config(Path(os.path.abspath(path)), **settings)


def protect_word(path: StrPath, word: str) -> bool:
    """Add a word to ``protect``, making the file if need be. Returns whether it was new."""
    if not word.strip():
        raise InputError("an empty word cannot be protected", code="bad-word")
    if os.path.exists(path) and word in read_config(path).protect:
        return False
    with _editing(path) as document:
        document.setdefault("protect", tomlkit.array().multiline(True)).append(word)
    return True


def unprotect_word(path: StrPath, word: str) -> bool:
    """Take a word out of ``protect``. Returns whether it was there."""
    if not os.path.exists(path) or word not in read_config(path).protect:
        return False
    with _editing(path) as document:
        while word in document["protect"]:
            document["protect"].remove(word)
    return True


def name_baseline(path: StrPath, name: str) -> None:
    """Set ``baseline``, making the file if need be."""
    with _editing(path) as document:
        document["baseline"] = name


@contextmanager
def _editing(path: StrPath) -> Iterator[Any]:
    """Yield the parsed file, and rewrite it as UTF-8 with its comments and line endings kept."""
    text, ending = _read(path) if os.path.exists(path) else ("", "\n")
    document = _parse(path, text)
    yield document
    with replacing_file(path) as stream:
        stream.write(document.as_string().replace("\n", ending).encode())


def _read(path: StrPath) -> tuple[str, str]:
    """Return the file's text with LF after each line, and the line ending that the file uses."""
    lines = read_lines(path)
    ending = "\r\n" if lines and lines[0].ending == "\r\n" else "\n"
    return "".join(line.text + "\n" for line in lines), ending


def _parse(path: StrPath, text: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text)
    except ParseError as error:
        line = "".join(text.split("\n")[error.line - 1 : error.line])
        cause = re.sub(r" at line \d+ col \d+$", "", str(error)) + f" in {line[:40]!r}"
        if not line.isascii():
            cause += (
                '; TOML wants half-width marks, and Chinese in straight quotes: "因该" = "应该"'
            )
        raise InputError(cause, path, error.line, "toml-syntax") from None
    except TOMLKitError as error:  # A key given twice in a table, for which tomlkit has no line.
        key = "".join(re.findall(r'"(.*)"', str(error)))
        raise InputError(str(error), path, _line_of(key, text), "toml-syntax") from None


def _line_of(name: str, text: str, first: int = 1) -> int:
    """Return the first line from ``first`` that has this key or item, which tomlkit cannot tell."""
    escaped = name.replace("\\", "\\\\").replace('"', '\\"')  # As it stands in double quotes.
    written = "|".join(map(re.escape, (name, escaped)))
    as_key = rf"""(?:[^#]*[{{,.])?[ \t\[]*["']?(?:{written})["']?[ \t]*[=.\]]"""
    as_item = rf"""(?:[^#]*[\[,])?[ \t]*["'](?:{written})["'][ \t]*(?:[,\]#]|$)"""
    lines = list(enumerate(text.split("\n"), 1))[first - 1 :]
    found = (number for form in (as_key, as_item) for number, line in lines if re.match(form, line))
    return next(found, first)


def _unknown(key: str) -> str:
    if close := difflib.get_close_matches(key, _SETTINGS, n=1):
        return f"unknown key {key!r}; did you mean {close[0]!r}?"
    return f"unknown key {key!r}; the keys are {', '.join(_SETTINGS)}"


class _BadEntry(ValueError):
    """One key of a table, or one string of a list, cannot be used."""

    def __init__(self, entry: str, cause: str) -> None:
        super().__init__(cause)
        self.entry = entry


def _strings(value: object) -> tuple[str, ...]:
    if not isinstance(value, list):
        raise ValueError(f"expected a list of strings in square brackets, not {value!r}")
    for item in value:
        if not isinstance(item, str) or not item.strip():
            raise ValueError(f"expected strings that are not empty, not {item!r}")
    return tuple(value)


def _checks(value: object) -> tuple[str, ...]:
    """Return the names as they are given, since what ``all`` means depends on the model."""
    # The checks take a while to import, and `tag` reads configs too.
    from chinese_nlp_plugin.proofreading.registry import parse_checks

    return parse_checks(value if isinstance(value, str) else _strings(value))


def _probability(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise ValueError(f"expected a number from 0 to 1, not {value!r}")
    return float(value)


def rule_ids(value: object) -> tuple[str, ...]:
    """Return a list of the ids of rules. An unknown one is a ``ValueError``."""
    from chinese_nlp_plugin.proofreading import registry

    ids, known = _strings(value), registry.rules()
    for each in ids:
        if each in known:
            continue
        if any(each == check.name for check in registry.CHECKS):
            raise _BadEntry(each, f"{each!r} is a whole check: leave it out of the checks")
        named = [id for id in known if each in id.split("/")]
        nearest = named or difflib.get_close_matches(each, known, n=1, cutoff=0)
        raise _BadEntry(each, f"unknown rule {each!r}; the nearest is {nearest[0]!r}")
    return ids


def _levels(value: object) -> dict[str, str]:
    """Return the level of each rule that has one. A check's name stands for all its rules."""
    from chinese_nlp_plugin.proofreading import registry

    if not isinstance(value, dict):
        raise ValueError('expected a table: a line [levels], then lines such as "rule" = "error"')
    for name, level in value.items():
        if level not in ("error", "note"):
            advice = "; move it above [levels]" if name in _SETTINGS else ""
            raise _BadEntry(name, f"expected 'error' or 'note' for {name}, not {level!r}{advice}")
    checks = [check for check in registry.CHECKS if check.name in value]
    by_check = {rule.id: value[check.name] for check in checks for rule in check.rules}
    ids = rule_ids([name for name in value if all(name != check.name for check in checks)])
    return by_check | {each: value[each] for each in ids}


def _language(value: object) -> object:
    if value not in LANGUAGES:
        raise ValueError(f"expected {' or '.join(map(repr, LANGUAGES))}, not {value!r}")
    return value


def _file_name(value: object) -> str:
    if not isinstance(value, str) or not value.strip() or not value.isprintable():
        raise ValueError(f"expected the name of a file, with / between folders, not {value!r}")
    return value


def _rules(value: object) -> dict[str, str | Advice]:
    if not isinstance(value, dict):
        raise ValueError('expected a table: a line [rules], then lines such as "因该" = "应该"')
    rules: dict[str, str | Advice] = {}
    for wrong, right in value.items():
        if wrong in _SETTINGS and not isinstance(right, dict):
            raise _BadEntry(wrong, f"{wrong} is read as a rule here: move it above [rules]")
        if not wrong or not isinstance(right, str | dict):
            raise _BadEntry(
                wrong, f"a rule needs a wrong and a right string: {wrong!r} = {right!r}"
            )
        try:
            advice = _advice(wrong, right) if isinstance(right, dict) else Advice(right)
            check_rule(wrong, advice.to or "")
        except InputError as error:
            raise _BadEntry(wrong, str(error)) from None
        rules[wrong] = right if isinstance(right, str) else advice
    return rules


def _advice(wrong: str, table: dict[str, Any]) -> Advice:
    for key, value in table.items():
        if key not in Advice._fields:
            raise InputError(f"the rule {wrong} takes to, message and suspect, not {key!r}")
        if not isinstance(value, bool if key == "suspect" else str):
            expected = "true or false" if key == "suspect" else "a string"
            raise InputError(f"the rule {wrong} takes {expected} for {key}, not {value!r}")
    advice = Advice(**table)
    if advice.to is None and table.get("suspect") is False:
        raise InputError(f"the rule {wrong} can only suspect, unless it has a replacement in to")
    return advice._replace(message=" ".join(advice.message.split()))


def _patterns(value: object) -> tuple[str, ...]:
    patterns = _strings(value)
    GitIgnoreSpec.from_lines(patterns)  # Raises a ValueError that names a bad pattern.
    return patterns


_SETTINGS: dict[str, Callable[[object], object]] = {
    "checks": _checks,
    "min-confidence": _probability,
    "protect": _strings,
    "rules": _rules,
    "exclude": _patterns,
    "include": _patterns,
    "ignore": rule_ids,
    "levels": _levels,
    "language": _language,
    "baseline": _file_name,
}
