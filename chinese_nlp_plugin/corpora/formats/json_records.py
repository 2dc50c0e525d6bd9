"""JSON objects with their line numbers, from JSON Lines or from one array."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from chinese_nlp_plugin.files import Line

_JSON_START = re.compile(r"""\s*(\{\s*["']|\[\s*([{"]|\[\s*"|\]\s*$))""")
_BETWEEN = re.compile(r"[\s,]*")


def is_json(lines: Sequence[Line]) -> bool:
    """Whether the file starts like an object or an array, or is named as JSON and a line does."""
    is_named_so = bool(lines) and lines[0].file.lower().endswith((".json", ".jsonl", ".ndjson"))
    if is_named_so and any(line.text.lstrip().startswith(("{", "[")) for line in lines):
        return True
    filled = islice((line.text for line in lines if line.text.strip()), 3)
    return bool(_JSON_START.match("".join(filled)))


def json_objects(lines: Sequence[Line]) -> Iterator[tuple[Line, dict[str, Any]]]:
    """Yield each top-level object, with the line on which it starts."""
    text = "\n".join(line.text for line in lines).rstrip()
    start, end = 0, len(text)
    if text.lstrip().startswith("["):
        if not text.endswith("]"):
            raise lines[-1].error("the JSON array is not closed")
        start, end = text.index("[") + 1, end - 1
    decoder, index, counted = json.JSONDecoder(), 0, 0
    while (gap := _BETWEEN.match(text, start)) and gap.end() < end:
        index += text.count("\n", counted, gap.end())
        counted = gap.end()
        try:
            value, start = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            raise lines[index].error(f"invalid JSON: {error.msg}") from None
        except (RecursionError, ValueError):
            raise lines[index].error("JSON that is nested too deep, or a huge number") from None
        if not isinstance(value, dict):
            raise lines[index].error("a JSON object is needed here")
        yield lines[index], value


def string_field(line: Line, value: dict[str, Any], *names: str) -> str:
    """Return the first of these fields that the object has."""
    found = next((value[name] for name in names if name in value), None)
    if not isinstance(found, str):
        raise line.error(f"the object needs a string named {' or '.join(names)}")
    if re.search("[\ud800-\udfff]", found):
        raise line.error("the text holds half of a surrogate pair")
    return found
