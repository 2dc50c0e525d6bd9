"""What each rule of this package yields."""

from __future__ import annotations

from typing import NamedTuple


class Found(NamedTuple):
    """A span of a reading's text, and its normal form if it has one."""

    start: int
    end: int
    value: str | None
