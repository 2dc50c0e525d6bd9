"""What each rule of this package yields."""

from __future__ import annotations

from typing import NamedTuple


class Value(NamedTuple):
    """A span of a reading's text, and its normal form if it has one."""

    start: int
    end: int
    normal_form: str | None
