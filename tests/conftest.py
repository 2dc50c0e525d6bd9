import io
import logging
import sys
import warnings
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace
from unittest import mock

import pytest

from chinese_nlp_plugin.cli.main import main
from chinese_nlp_plugin.storage.answers import Answers
from tests import preloaded, toy, toy_corpora
from tests.commands import ENVIRONMENT


@pytest.fixture(scope="session", autouse=True)
def cache_folder(tmp_path_factory):
    """Keeps graphs and results out of the user's own cache, in commands too."""
    variable = {"CHINESE_NLP_CACHE": str(tmp_path_factory.mktemp("cache"))}
    with mock.patch.dict("os.environ", variable), mock.patch.dict(ENVIRONMENT, variable):
        yield


@pytest.fixture(autouse=True)
def fresh_answers(monkeypatch):
    """A corrector that a test loads does not get the answers of an earlier test."""
    monkeypatch.setattr("chinese_nlp_plugin.corrector._ANSWERS", Answers())


@pytest.fixture(scope="session")
def bert(tmp_path_factory):
    return toy.save_bert(tmp_path_factory.mktemp("bert"))


@pytest.fixture(scope="session")
def corpora(tmp_path_factory):
    """A recipe's DATA."""
    return toy_corpora.write(tmp_path_factory.mktemp("corpora"))


@pytest.fixture(scope="session")
def quick_path(tmp_path_factory):
    """A recipe's PATH, on which the commands start at once."""
    with preloaded.commands(tmp_path_factory.mktemp("bin"), ENVIRONMENT) as path:
        yield path


@pytest.fixture(scope="session")
def wild_corrector(tmp_path_factory):
    """A model folder that changes nearly everything that it may."""
    return toy.save(toy.lse(lse_plus=True, aligned_decoder=True), tmp_path_factory.mktemp("wild"))


@pytest.fixture(scope="session")
def wild_tagger(tmp_path_factory):
    """A model folder that sees entities everywhere."""
    return toy.save(toy.tagger(), tmp_path_factory.mktemp("tagger"))


@pytest.fixture(scope="session")
def cli():
    """Runs ``chinese-nlp`` in this process, and checks its exit status."""

    def call(*arguments, stdin=b"", status=0):
        out, err = io.TextIOWrapper(io.BytesIO()), io.StringIO()
        with (
            mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin))),
            mock.patch.dict("os.environ"),
            warnings.catch_warnings(),
            redirect_stdout(out),
            redirect_stderr(err),
        ):
            actual = main(list(map(str, arguments)))
        logging.disable(logging.NOTSET)
        out.flush()
        assert actual == status, err.getvalue()
        if status == 2:
            assert len(err.getvalue().splitlines()) == 1
        return SimpleNamespace(out=out.buffer.getvalue().decode(), err=err.getvalue())

    return call
