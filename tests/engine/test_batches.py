import random

import pytest

from chinese_nlp_plugin.documents.opening import open_text
from chinese_nlp_plugin.engine.batches import process
from chinese_nlp_plugin.engine.inputs import Block


def texts(block):
    return [passage.text for passage in block.document.passages]


def block(number, lines, **options):
    text = "".join(f"第{number}篇第{line}行\n" for line in range(lines))
    return Block(open_text(f"{number}.txt", text, join_lines=False), len(text.encode()), **options)


class Echo:
    """A job that finds each text in itself, and notes the size of each batch."""

    def __init__(self):
        self.batches = []

    def survey_block(self, block, earlier):
        return [None] * len(block.document.passages)

    def run(self, texts, contexts):
        self.batches.append(sum(map(len, texts)))
        return list(texts)


def test_each_block_gets_its_own_answers_and_progress_adds_up():
    rng, job, steps = random.Random(0), Echo(), []
    blocks = [block(number, rng.choice([0, 1, 3, 500])) for number in range(60)]

    processed = process(blocks, lambda name: job, 1000, steps.append)
    assert [each.results for each in processed] == list(map(texts, blocks))
    assert max(job.batches) < 1600
    assert sum(steps) == pytest.approx(sum(each.size for each in blocks))


@pytest.mark.parametrize(("is_awaited", "most_read"), [(True, 1), (False, 12)])
def test_only_a_few_blocks_are_read_ahead(is_awaited, most_read):
    numbers = iter(range(10_000))
    blocks = (block(number, 0, is_awaited=is_awaited) for number in numbers)
    next(process(blocks, lambda name: Echo(), 1000, lambda size: None))
    assert next(numbers) == most_read
