import pytest


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """An empty cache folder for each test."""
    monkeypatch.setenv("CHINESE_NLP_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
