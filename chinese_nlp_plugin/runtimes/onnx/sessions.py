"""Sets ONNX Runtime up without telemetry, and with each call on the caller's thread.

Import ONNX Runtime only through this module.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is read once, as the import starts the runtime.

import onnxruntime
from onnxruntime.capi import onnxruntime_pybind11_state as _errors

onnxruntime.disable_telemetry_events()  # Older builds for Windows ignore the variable.

VERSION: str = onnxruntime.__version__
GRAPH_ERRORS = (_errors.Fail, _errors.InvalidArgument, _errors.InvalidGraph)
MOST_THREADS = 16  # Unless OMP_NUM_THREADS asks for more.

T = TypeVar("T")
R = TypeVar("R")


def session(graph: bytes | Path) -> Any:
    """Open a session that has no threads of its own, and so survives a fork."""
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4  # Errors reach us as exceptions.
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # It would keep a plan for each length of sentence.
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def in_parallel(function: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """Apply ``function`` to each item, on as many threads as ``OMP_NUM_THREADS`` or the CPU has."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    threads = (int(asked) if asked.isdecimal() else 0) or min(os.cpu_count() or 1, MOST_THREADS)
    if threads == 1 or len(items) == 1:
        return [function(item) for item in items]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(function, items))
