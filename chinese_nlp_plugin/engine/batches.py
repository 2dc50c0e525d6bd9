"""Running a job over a stream of blocks: small ones share a batch, and large ones take several."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import Any

from chinese_nlp_plugin.engine.failures import attribute_errors_to
from chinese_nlp_plugin.engine.inputs import Block
from chinese_nlp_plugin.engine.jobs import Job
from chinese_nlp_plugin.engine.processed import Processed

BATCH = 32_768  # Characters.
WATCHED_BATCH = 2_048  # For someone who waits for a progress bar to move, or for a question.

_BYTES_IN_A_CHARACTER = 3
_LEAST_SIZE = 256  # Bytes that even an empty block counts for, so that not too many are held.


def batches(texts: Sequence[str], characters: int) -> Iterator[tuple[slice, float]]:
    """Cut the texts into batches of about this size, and yield each with its share of the whole."""
    left = total = sum(map(len, texts)) + len(texts)
    start = filled = 0
    for end, text in enumerate(texts, 1):
        filled, left = filled + len(text) + 1, left - len(text) - 1
        if not left or (filled >= characters and left >= characters / 2):
            yield slice(start, end), filled / total
            start, filled = end, 0


def process(
    blocks: Iterable[Block],
    job_of: Callable[[str], Job[Any]],
    characters: int,
    advance: Callable[[float], object],
) -> Iterator[Processed[Any]]:
    """Yield each block with its results, in order. Only one group of blocks is held at a time.

    Args:
        job_of: gives the job for a file's name.
        characters: the size of a batch.
        advance: is told how many more bytes of input are done.
    """
    last = None
    for group in _groups(blocks, _BYTES_IN_A_CHARACTER * characters):
        for job, alike in groupby(group, key=lambda block: job_of(block.document.name)):
            last = yield from _process_group(list(alike), job, last, characters, advance)


def _process_group(
    blocks: list[Block],
    job: Job[Any],
    last: Any,
    characters: int,
    advance: Callable[[float], object],
) -> Generator[Processed[Any], None, Any]:
    """Yield each block with its results. Take and return the last context so far."""
    texts: list[str] = []
    contexts: list[Any] = []
    results: list[Any] = []
    size = sum(block.size for block in blocks)
    with attribute_errors_to(max(blocks, key=lambda block: block.size).document.name):
        for block in blocks:
            texts += [passage.text for passage in block.document.passages]
            earlier = last if block.first_line > 1 else None
            surveyed = job.survey_block(block, earlier)
            contexts += surveyed
            last = surveyed[-1] if surveyed else earlier
        for batch, share in batches(texts, characters):
            results += job.run(texts[batch], contexts[batch])
            advance(size * share)
    if not texts:
        advance(size)
    in_order = iter(results)
    for block in blocks:
        its_own = list(islice(in_order, len(block.document.passages)))
        yield Processed(block.document, its_own, block.first_line, block.format)
    return last


def _groups(blocks: Iterable[Block], full: int) -> Iterator[list[Block]]:
    group: list[Block] = []
    size = 0
    for block in blocks:
        group.append(block)
        size += max(block.size, _LEAST_SIZE)
        if block.is_awaited or size >= full:
            yield group
            group, size = [], 0
    if group:
        yield group
