"""Making a failure of the machine name the file that was being worked on."""

from __future__ import annotations

import errno
import re
from collections.abc import Iterator
from contextlib import contextmanager

# ONNX Runtime, torch and the loader of libraries each have their own words for it.
_NO_MEMORY = re.compile("bad_alloc|allocate memory|out of memory|failed to map segment", re.I)


def is_out_of_memory(error: Exception) -> bool:
    """Return whether an error, of whatever class, means that memory has run out."""
    return isinstance(error, MemoryError) or bool(_NO_MEMORY.search(str(error)))


@contextmanager
def attribute_errors_to(path: str) -> Iterator[None]:
    """Turn a lack of memory, and an ``OSError`` with no file, into an ``OSError`` on ``path``."""
    try:
        yield
    except OSError as error:
        if error.filename is not None:
            raise
        raise OSError(error.errno, error.strerror or str(error), path) from None
    except Exception as error:
        if not is_out_of_memory(error):
            raise
        raise OSError(errno.ENOMEM, "out of memory", path) from None
