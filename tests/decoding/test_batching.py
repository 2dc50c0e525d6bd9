import random

from chinese_nlp_plugin.decoding.batching import Limits, fill_batches


def test_batches_hold_each_item_once_and_are_as_full_as_the_limits_allow():
    rng = random.Random(0)
    for _ in range(200):
        lengths = [rng.randint(1, 40) for _ in range(rng.randint(0, 30))]
        limits = Limits(rng.randint(1, 200), rng.randint(0, 50), rng.randint(1, 9))

        def fits(batch, lengths=lengths, limits=limits):
            sizes = [lengths[index] for index in batch]
            tokens = max(sizes) * len(sizes)
            held = tokens, tokens - sum(sizes), len(sizes)
            return all(amount <= limit for amount, limit in zip(held, limits, strict=True))

        batches = list(fill_batches(range(len(lengths)), lengths.__getitem__, limits))
        assert [index for batch in batches for index in batch] == list(range(len(lengths)))
        assert all(len(batch) == 1 or fits(batch) for batch in batches)
        assert not any(fits([*batch, batch[-1] + 1]) for batch in batches[:-1])
