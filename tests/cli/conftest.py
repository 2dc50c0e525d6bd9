import io
import logging
import re
import sys
import warnings
from types import SimpleNamespace
from unittest import mock

import pytest

from chinese_nlp_plugin.cli.main import main
from tests import toy
from tests.cli.projects import CONFIG


@pytest.fixture
def proofread(wild_corrector, tmp_path, monkeypatch, capsys):
    """Runs in a folder that holds ``CONFIG``, with a cache of its own."""
    toy.write(tmp_path / "project" / ".chinese-nlp.toml", CONFIG)
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.setattr("chinese_nlp_plugin.storage.answers._FILE", f"{tmp_path.name}.sqlite")

    def call(*arguments, status, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"))
        options = "--model", str(wild_corrector), "--no-protect-names"
        with mock.patch.dict("os.environ"), warnings.catch_warnings():
            actual = main(["proofread", *options, *map(str, arguments)])
        logging.disable(logging.NOTSET)
        out, err = capsys.readouterr()
        assert actual == status, err
        return SimpleNamespace(out=out, err=err, places=re.findall(r"(?m)^(.*?:\d+:\d+): ", out))

    return call
