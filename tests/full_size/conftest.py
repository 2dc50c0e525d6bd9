import importlib

import pytest

from tests.commands import ROOT


@pytest.fixture
def module(monkeypatch):
    """Imports a file of examples/full_size."""
    monkeypatch.syspath_prepend(ROOT / "examples" / "full_size")
    return importlib.import_module
