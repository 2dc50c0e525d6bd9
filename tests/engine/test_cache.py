import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from chinese_nlp_plugin.engine import cache
from chinese_nlp_plugin.engine.cache import ResultCache
from chinese_nlp_plugin.results import Edit

EDIT = Edit(3, 5, "秘蜜", "秘密", 0.9876, "rule", ("机密", "保密"), "rule", "文中多作“秘密”。")
ENTRIES = {f"key-{n}": [(EDIT,), (Edit(1, 2, "门", "们", n / 100),)] for n in range(100)}


def some(start, count):
    return dict(list(ENTRIES.items())[start : start + count])


@pytest.fixture
def stored(tmp_path):
    ResultCache(tmp_path).put(ENTRIES)
    (path,) = tmp_path.iterdir()
    return path


def hits(folder):
    """How many results the cache has. Each must be right in every field."""
    found = ResultCache(folder).get(ENTRIES)
    assert all(found[key] == ENTRIES[key] for key in found)
    return len(found)


def test_results_come_back_whole_but_are_not_stored_in_the_clear(stored):
    assert hits(stored.parent) == 100
    secrets = [word.encode(codec) for word in ("秘蜜", "秘密") for codec in ("utf-8", "utf-16-le")]
    for secret in (*secrets, "秘".encode("unicode-escape"), b"0.9876", b"key-1"):
        assert secret not in stored.read_bytes()


def test_damage_loses_results_but_never_changes_one(stored):
    whole, rng = stored.read_bytes(), random.Random(0)
    for round_ in range(60):
        damaged = bytearray(whole[: rng.randrange(len(whole))] if round_ % 5 == 0 else whole)
        for _ in range(rng.choice([1, 10, 100])):
            damaged[rng.randrange(rng.choice([100, 4096, len(whole)])) % len(damaged)] ^= 0x55
        stored.write_bytes(damaged)
        hits(stored.parent)
        ResultCache(stored.parent).put(some(0, 3))


def test_a_ruined_file_is_made_afresh(stored):
    stored.write_bytes(b"not a database" * 100)
    assert hits(stored.parent) == 0
    ResultCache(stored.parent).put(ENTRIES)
    assert hits(stored.parent) == 100


def test_the_row_of_another_passage_is_not_believed(stored):
    with closing(sqlite3.connect(stored)) as database, database:
        database.execute("UPDATE results SET sealed = (SELECT sealed FROM results WHERE rowid = 1)")
    assert hits(stored.parent) == 1


def test_writers_share_it_and_it_stays_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MOST_ROWS", 60)

    def put(start):
        ResultCache(tmp_path).put(some(start, 10))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(put, range(0, 100, 10)))
    assert hits(tmp_path) == 60


def test_a_folder_that_cannot_be_made_is_an_empty_cache(stored):
    ResultCache(stored / "inside a file").put(ENTRIES)
    assert hits(stored / "inside a file") == 0
