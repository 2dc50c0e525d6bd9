"""What Windows does differently, forced on any system."""

import errno
import os
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest

from chinese_nlp_plugin.cli import streams
from chinese_nlp_plugin.engine.summary import describe_error
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import opening, read_bytes, replacing_file
from chinese_nlp_plugin.reports.names import from_working_folder
from tests import toy

DENIED = PermissionError(errno.EACCES, "Access is denied")


@pytest.fixture
def windows(monkeypatch):
    """What our modules see of ``sys``. Its stderr is a console."""
    console = mock.Mock(**{"isatty.return_value": True, "fileno.return_value": 2})
    system = SimpleNamespace(platform="win32", stdin=None, stdout=None, stderr=console)
    for module in (streams, opening):
        monkeypatch.setattr(module, "sys", system)
    monkeypatch.delenv("NO_COLOR", raising=False)
    return system


def test_paths_on_a_mapped_drive_stay_relative(tmp_path, monkeypatch):
    toy.write(tmp_path / "share" / "docs" / "a.md", "")
    drive = tmp_path / "Z"
    drive.symlink_to("share")
    monkeypatch.setattr(Path, "cwd", lambda: drive)  # Windows does not resolve the working folder.
    assert from_working_folder(str(drive / "docs" / "a.md")) == Path("docs/a.md")


def test_a_file_that_is_open_in_word_says_so(windows, tmp_path):
    path = toy.write(tmp_path / "a.docx", "old")
    with (
        mock.patch.object(Path, "replace", side_effect=DENIED),
        pytest.raises(OSError) as caught,
        replacing_file(path) as stream,
    ):
        stream.write(b"new")
    assert describe_error(caught.value).startswith(f"{path}: Access is denied; if it is open in")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
    locked = mock.patch("builtins.open", side_effect=PermissionError(*DENIED.args, str(path)))
    with locked, pytest.raises(InputError, match="close it"):
        read_bytes(path)


@pytest.mark.parametrize("obeys", [True, False])
def test_a_console_gets_colours_only_if_it_can_show_them(windows, monkeypatch, obeys):
    winterm = SimpleNamespace(enable_vt_processing=lambda descriptor: obeys)
    monkeypatch.setitem(sys.modules, "colorama.winterm", winterm)
    assert streams.takes_colour(windows.stderr) == obeys


@pytest.mark.parametrize(
    ("piped", "code_page", "is_told"),
    [("stdin", "cp936", 1), ("stdout", "cp437", 1), ("stdout", "cp65001", 0), ("no", "cp936", 0)],
)
def test_a_pipe_that_powershell_would_recode_gets_advice(
    windows, monkeypatch, piped, code_page, is_told
):
    told = []
    monkeypatch.setattr(streams, "tell", told.append)
    monkeypatch.setattr(os, "device_encoding", lambda descriptor: code_page)
    reading, writing = os.pipe()
    with open(reading) as pipe, open(writing, "w"):
        setattr(windows, piped, pipe)
        streams.warn_of_recoding()
    assert ["$OutputEncoding" in line for line in told] == [True] * is_told
