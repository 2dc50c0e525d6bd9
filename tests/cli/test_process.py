"""What only a real process shows: pipes, signals, terminals and imports."""

import os
import pty
import select
import signal
import sys
from contextlib import contextmanager
from subprocess import PIPE, Popen

import pytest

from tests import toy
from tests.commands import ENVIRONMENT, ROOT, run

COMMAND = [sys.executable, "-m", "chinese_nlp_plugin"]


def heed_ctrl_c():
    """A shell's background jobs, and all their children, ignore it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def start(*arguments, **streams):
    command = [*COMMAND, *map(str, arguments)]
    with Popen(command, env=ENVIRONMENT, cwd=ROOT, preexec_fn=heed_ctrl_c, **streams) as process:
        try:
            yield process
        finally:
            process.kill()


def test_help_loads_nothing_heavy():
    code = "import sys; from chinese_nlp_plugin.cli.main import build_parser\n"
    code += "HEAVY = {'torch', 'fairseq', 'numpy', 'opencc', 'tomlkit', 'tqdm', 'lxml'}\n"
    code += "print(build_parser().format_help(), HEAVY & set(sys.modules))"
    assert run(sys.executable, "-c", code).endswith("set()\n")


def test_a_typed_line_is_answered_at_once_in_colour_and_ctrl_c_is_quiet(wild_corrector):
    ours, theirs = pty.openpty()
    options = "--model", wild_corrector, "--no-protect-names", "--min-confidence=0", "--format=diff"
    with start("correct", *options, stdin=theirs, stdout=theirs, stderr=PIPE) as process:
        os.write(ours, "李明在上海\n".encode())
        seen = b""
        while b"\x1b[31" not in seen and select.select([ours], [], [], 120)[0]:
            seen += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        os.write(
            ours, b"\n"
        )  # Python misses a signal that comes just before a read, until it ends.
        assert (process.stderr.read(), process.wait()) == (b"", 130)
    assert b"<stdin>:1:" in seen
    assert b"\x1b[31" in seen


def test_a_closed_pipe_is_quiet(wild_tagger, tmp_path):
    path = toy.write(tmp_path / "a", "李明在上海\n" * 20_000)
    with start("tag", path, "--model", wild_tagger, stdout=PIPE, stderr=PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize(
    ("redirection", "message"),
    [
        ("{file} >> {file}", "{file}: this input is also the output"),
        ("< {file} >> {file}", "<stdin>: this input is also the output"),
        ("{file} >&-", "<stdout>: standard output is closed"),
        ("<&-", "<stdin>: standard input is closed"),
        ("{file} > /dev/full", "<stdout>: No space left on device"),
        ("{file}.missing 2> /dev/full", None),
        ("{file}.missing 2>&-", None),
    ],
)
def test_unusable_streams_get_one_line_and_status_2(wild_corrector, tmp_path, redirection, message):
    if "/dev/full" in redirection and not os.path.exists("/dev/full"):
        pytest.skip("this system has no /dev/full")
    path = toy.write(tmp_path / "a.txt", "李明在上海\n")
    command = [*COMMAND, "correct", "--model", wild_corrector, "--no-protect-names"]
    said = run("sh", "-c", '"$@" ' + redirection.format(file=path), "sh", *command, status=2)
    assert said == (f"chinese-nlp: {message.format(file=path)}\n" if message else "")
    assert path.read_text() == "李明在上海\n"


def test_a_report_in_the_folder_is_not_proofread(wild_corrector, tmp_path):
    toy.write(tmp_path / "a.txt", "你好。\n")
    options = "--model", wild_corrector, "--no-protect-names", "--checks=punctuation"
    with (
        open(tmp_path / "report.txt", "wb") as report,
        start("proofread", tmp_path, *options, stdout=report, stderr=PIPE) as process,
    ):
        assert (process.stderr.read(), process.wait()) == (b"Nothing found in 1 file.\n", 0)
