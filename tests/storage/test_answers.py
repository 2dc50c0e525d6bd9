import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest

from chinese_nlp_plugin.decoding.batching import pad
from chinese_nlp_plugin.decoding.vocabulary import PAD
from chinese_nlp_plugin.runtimes.loading import load_runtime
from chinese_nlp_plugin.storage import answers
from chinese_nlp_plugin.storage.answers import Answers
from chinese_nlp_plugin.storage.model_folder import open_folder
from chinese_nlp_plugin.tagging.cached import CachedTagger

WINDOWS = [f"第{n}个秘蜜" for n in range(100)]


def answer(window):
    return [[3, 4, "spelling", {"密": 0.9876, window: 1 / 3}]]


def asked(cache, windows=WINDOWS, network="a"):
    """The windows that the cache lacks. Every answer that it gives must be right."""
    new = []

    def ask(questions):
        new.extend(questions)
        return map(answer, questions)

    assert cache.recall(network, windows, ask) == list(map(answer, windows))
    return new


@pytest.fixture
def stored(tmp_path):
    assert asked(Answers(tmp_path)) == WINDOWS
    (path,) = tmp_path.iterdir()
    return path


def test_a_window_is_asked_once_of_each_network_and_memory_is_bounded():
    cache = Answers(size=100)
    assert asked(cache, WINDOWS * 3) == WINDOWS
    assert asked(cache) == []
    assert asked(cache, WINDOWS[:10], network="b") == WINDOWS[:10]
    assert asked(cache) == WINDOWS[:10]


def test_answers_come_back_whole_but_are_not_stored_in_the_clear(stored):
    assert asked(Answers(stored.parent)) == []
    for secret in ("秘蜜".encode(), "密".encode("unicode-escape"), b"0.9876", b"spelling"):
        assert secret not in stored.read_bytes()


def test_damage_loses_answers_but_never_changes_one_and_the_cache_recovers(stored):
    whole, rng, lost = stored.read_bytes(), random.Random(0), []
    for round_ in range(40):
        damaged = bytearray(whole[: rng.randrange(len(whole))] if round_ % 5 == 0 else whole)
        for _ in range(rng.choice([1, 10, 100])):
            damaged[rng.randrange(rng.choice([100, 4096, len(whole)])) % len(damaged)] ^= 0x55
        stored.write_bytes(damaged)
        lost.append(len(asked(Answers(stored.parent))))
    assert any(0 < count < 100 for count in lost)  # Single rows were hit, and were noticed.
    stored.write_bytes(b"not a database" * 100)
    assert asked(Answers(stored.parent)) == WINDOWS
    assert asked(Answers(stored.parent)) == []


def test_the_row_of_another_window_is_not_believed(stored):
    with closing(sqlite3.connect(stored)) as database, database:
        database.execute("UPDATE results SET sealed = (SELECT sealed FROM results WHERE rowid = 1)")
    assert len(asked(Answers(stored.parent))) == 99


def test_writers_share_it_and_it_stays_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(answers, "MOST_ROWS", 60)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda at: asked(Answers(tmp_path), WINDOWS[at::10]), range(10)))
    assert len(asked(Answers(tmp_path))) == 40


def test_a_folder_that_cannot_be_made_is_an_empty_cache(stored):
    for _ in range(2):
        assert asked(Answers(stored / "inside a file")) == WINDOWS


def test_a_taggers_emissions_come_back_bit_for_bit(wild_tagger, tmp_path):
    network = load_runtime(open_folder(wild_tagger), None)
    tokens = pad([network.source.encode(text) for text in ("李明在上海", "学习", "学习")], PAD)
    expected = network.emissions(tokens)
    assert np.array_equal(CachedTagger(network, Answers(tmp_path)).emissions(tokens), expected)
    network.emissions = None
    assert np.array_equal(CachedTagger(network, Answers(tmp_path)).emissions(tokens), expected)
