import random

import pytest

from chinese_nlp_plugin.documents.opening import open_text
from chinese_nlp_plugin.project.batches import Batcher
from chinese_nlp_plugin.project.parts import Part


def texts(part):
    return [passage.text for passage in part.document.passages]


def part(number, lines, **options):
    text = "".join(f"第{number}篇第{line}行\n" for line in range(lines))
    return Part(open_text(f"{number}.txt", text, join_lines=False), len(text.encode()), **options)


def test_each_part_gets_its_own_answers_and_progress_adds_up():
    rng, batches, steps = random.Random(0), [], []
    parts = [part(number, rng.choice([0, 1, 3, 500])) for number in range(60)]

    def answer(batch):
        batches.append(sum(map(len, batch)))
        return batch

    answered = Batcher(texts, answer, 1000, steps.append).answered(parts)
    assert [each.results for each in answered] == list(map(texts, parts))
    assert max(batches) < 1600
    assert sum(steps) == pytest.approx(sum(each.size for each in parts))


@pytest.mark.parametrize(("is_awaited", "most_read"), [(True, 1), (False, 12)])
def test_only_a_few_parts_are_read_ahead(is_awaited, most_read):
    numbers = iter(range(10_000))
    parts = (part(number, 0, is_awaited=is_awaited) for number in numbers)
    next(Batcher(texts, list, 1000).answered(parts))
    assert next(numbers) == most_read
