import io
import multiprocessing
import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from chinese_nlp_plugin import Tagger
from chinese_nlp_plugin.runtimes import cache as graph_cache
from chinese_nlp_plugin.runtimes import loading
from chinese_nlp_plugin.runtimes.onnx import export
from tests import toy

TEXT = "李明和王芳明天在上海开会。"


@pytest.fixture
def builds(monkeypatch):
    """The folders that have been converted so far."""
    converted, convert = [], export.convert_folder

    def record(folder):
        converted.append(folder.path)
        time.sleep(0.05)  # Long enough for another first run to arrive.
        return convert(folder)

    monkeypatch.setattr(export, "convert_folder", record)
    return converted


def tag(folder):
    return Tagger.load(folder).tag(TEXT)


def test_graphs_are_built_once_for_each_version(wild_tagger, builds, monkeypatch):
    assert tag(wild_tagger) == tag(wild_tagger)
    assert len(builds) == 1
    monkeypatch.setattr(loading, "GRAPH_VERSION", loading.GRAPH_VERSION + 1)
    tag(wild_tagger)
    assert len(builds) == 2


def test_first_runs_at_once_share_one_build(wild_tagger, builds):
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(tag, [wild_tagger] * 3))) == 1
    assert len(builds) == 1


def test_a_build_that_is_killed_half_way_is_done_again(wild_tagger, cache, builds):
    def die_while_writing():
        def write(folder, files):
            (folder / "config.json").write_bytes(files["config.json"])
            (folder / "tagger.onnx").write_bytes(files["tagger.onnx"][:100])
            os.kill(os.getpid(), signal.SIGKILL)

        graph_cache._write = write
        tag(wild_tagger)

    child = multiprocessing.get_context("fork").Process(target=die_while_writing, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == -signal.SIGKILL
    assert tag(wild_tagger).entities
    assert len(builds) == len(list(cache.glob("graphs/*"))) == 1


@pytest.mark.parametrize("name", ["tagger.onnx", "model.safetensors", "config.json"])
@pytest.mark.parametrize("damage", ["emptied", "removed", "one bit"])
def test_a_damaged_entry_is_built_again(wild_tagger, cache, name, damage):
    expected = tag(wild_tagger)
    (path,) = cache.glob(f"graphs/*/{name}")
    whole = path.read_bytes()
    path.unlink()
    if damage != "removed":
        flipped = whole[:-30] + bytes([whole[-30] ^ 1]) + whole[-29:]
        path.write_bytes(flipped if damage == "one bit" else b"")
    assert tag(wild_tagger) == expected
    assert path.read_bytes() == whole


def test_a_cache_that_cannot_be_written_costs_only_time(wild_tagger, tmp_path, monkeypatch, capsys):
    expected = tag(wild_tagger)
    monkeypatch.setenv("CHINESE_NLP_CACHE", str(toy.write(tmp_path / "a file", "") / "cache"))
    assert tag(wild_tagger) == expected
    assert "set CHINESE_NLP_CACHE" in capsys.readouterr().err


def test_the_entries_unused_the_longest_make_room(tmp_path, cache, builds, monkeypatch):
    a, b, c = (toy.save(toy.tagger(seed), tmp_path / str(seed)) for seed in range(3))
    tag(a)
    size = sum(path.stat().st_size for path in cache.glob("graphs/*/*"))
    monkeypatch.setattr(graph_cache, "MOST_BYTES", 2.5 * size)
    for folder in (b, a, c, a, b):
        time.sleep(0.02)  # A file's time is coarse.
        tag(folder)
    assert builds == [a, b, c, b]
    assert len(list(cache.glob("graphs/*"))) == 2


@pytest.mark.parametrize("on_terminal", [True, False])
def test_a_build_shows_its_progress_only_on_a_terminal(wild_tagger, monkeypatch, on_terminal):
    class Stderr(io.StringIO):
        def isatty(self):
            return on_terminal

    monkeypatch.setattr(sys, "stderr", Stderr())
    tag(wild_tagger)
    assert ("Building the int8 entities model" in sys.stderr.getvalue()) == on_terminal
