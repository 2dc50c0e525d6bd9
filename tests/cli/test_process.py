"""What only a real process shows: pipes, signals, terminals and imports."""

import os
import pty
import select
import signal
import sys
from contextlib import contextmanager
from subprocess import PIPE, Popen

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
    code += "print(build_parser().format_help(), {'torch', 'fairseq', 'numpy'} & set(sys.modules))"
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
