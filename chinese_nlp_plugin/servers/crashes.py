"""Telling of a fault in the program, without telling what anyone wrote."""

from __future__ import annotations

import sys
import traceback


def report_crash(error: BaseException) -> str:
    """Print where it happened to stderr, and return a line for the client.

    The exception's message is left out, since it may quote the text.
    """
    summary = f"internal error ({type(error).__name__})"
    frames = "".join(traceback.format_tb(error.__traceback__))
    print(f"chinese-nlp: {summary}\n{frames}", end="", file=sys.stderr, flush=True)
    return summary
