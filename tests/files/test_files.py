import errno
import io
import os
import random
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from chinese_nlp_plugin import InputError
from chinese_nlp_plugin.files import (
    ForeignTextError,
    decode,
    read_blocks,
    replacing,
    replacing_file,
    replacing_folder,
    split_lines,
)
from chinese_nlp_plugin.files.lines import MAX_LINE
from tests import toy

SIMPLIFIED, TRADITIONAL = "我们明天去图书馆学习，好吗？", "我們明天去圖書館學習，好嗎？"


class Trickle(io.BytesIO):
    """A pipe that gives a few bytes at a time."""

    def read1(self, size):
        return super().read1(3)

    def seekable(self):
        return False


def read(data, encoding=None, stream=io.BytesIO):
    return "".join(block for _, block in read_blocks(stream(data), "f", encoding))


@pytest.mark.parametrize("stream", [io.BytesIO, Trickle])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((SIMPLIFIED, e) for e in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "gb18030")),
        *((TRADITIONAL, e) for e in ("big5", "gb18030")),
    ],
)
def test_encodings_are_recognised(text, encoding, stream):
    text = f"{text}\r\n\nabc\r{text}"
    assert read(text.encode(encoding), stream=stream) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [f"{SIMPLIFIED}\n", f"abc {SIMPLIFIED}\n", "plain words\n"])
def test_utf16_needs_no_mark(text, encoding):
    assert read(text.encode(encoding)) == text


def test_the_first_chinese_may_come_late():
    text = "plain\n" * 50_000 + SIMPLIFIED
    assert read(text.encode("gb18030")) == text


@pytest.mark.parametrize(
    "text", ["café", "Привет", "😀", "a\ufffdb", "\x1b[1m", "好\x08", "好\0\n"]
)
def test_other_utf8_is_utf8(text):
    assert read(text.encode()) == text


def test_any_text_comes_back_with_its_own_line_ends():
    rng = random.Random(0)
    for _ in range(200):
        text = "字" + toy.awkward_text(rng) + rng.choice(["", "\r"])
        blocks = list(read_blocks(Trickle(text.encode()), "f"))
        assert "".join(block for _, block in blocks) == text
        lines = [each for at, block in blocks for each in enumerate(split_lines(block), at)]
        expected = enumerate(map(bytes.decode, text.encode().splitlines()), 1)
        assert [(number, line) for number, (line, _) in lines] == list(expected)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("/* 設定ファイルを読み込んでから、画面を更新します。 */\nint a;\n", "cp932"),
        ("오늘은 날씨가 좋아서 공원에 산책하러 갑니다.\n", "cp949"),
        ("Сегодня хорошая погода, и мы идём гулять в парк.\n", "cp1251"),
    ],
)
def test_another_language_is_named_and_read_only_on_request(text, encoding):
    data = text.encode(encoding)
    for reader in (read, lambda data: decode(data, "f")):
        with pytest.raises(ForeignTextError, match=r"f: seems to be \w+, .*--encoding"):
            reader(data)
    assert decode(data, "f", encoding).text == text


@pytest.mark.parametrize(("text", "encoding"), [(SIMPLIFIED, "gb18030"), (TRADITIONAL, "big5")])
def test_a_short_file_is_read_rightly_or_refused(text, encoding):
    for length in range(1, len(text)):
        try:
            assert decode(text[:length].encode(encoding), "f").text == text[:length]
        except InputError as error:
            assert "--encoding" in str(error)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("他说——马克·吐温也这样想。", "gbk"),
        ("姓名,年龄", "gbk"),
        ("int a;\n" * 5000 + "// 返回用户的名称\n", "gbk"),
        ("我們明天去圖書館～好嗎‧", "cp950"),
        ("我們明天去圖書館學習嘅啲", "big5hkscs"),
    ],
    ids=range(5),
)
def test_ordinary_legacy_files_are_read(text, encoding):
    assert decode(text.encode(encoding), "f").text == read(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + random.Random(0).randbytes(500), "f: this is a binary"),
        (bytes(64), "f: this is a binary"),
        (f"{SIMPLIFIED}\n\n".encode() + b"a\xff\n", "f:3: byte 0xff is not valid utf-8"),
        (b"a\n" + b"b" * (MAX_LINE + 1), "f:2: the line is longer"),
    ],
    ids=["picture", "zeros", "bad byte", "long line"],
)
def test_bad_input_is_named(data, message):
    with pytest.raises(InputError, match=message):
        read(data)


def test_a_failed_write_leaves_the_old_file_and_folder(tmp_path):
    old = toy.write(tmp_path / "folder" / "a", "good")
    with pytest.raises(KeyboardInterrupt), replacing_file(old) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    with pytest.raises(KeyboardInterrupt), replacing_folder(old.parent, re.compile("a")) as new:
        toy.write(new / "a", "half")
        raise KeyboardInterrupt
    assert old.read_text() == "good"
    assert set(tmp_path.rglob("*")) == {old.parent, old}


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("shift", ["", "a", "ab"])
def test_a_long_file_is_judged_by_whole_characters(encoding, shift):
    text = shift + f"{SIMPLIFIED}\n" * 6000
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("shift", ["", "a", "a b"])
def test_one_long_line_is_judged_by_whole_characters(shift):
    text = shift + SIMPLIFIED * 6000
    assert read(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
def test_a_pipe_is_answered_without_waiting_for_its_end(encoding):
    reading, writing = os.pipe()
    with open(reading, "rb") as pipe, open(writing, "wb", buffering=0) as sender:
        lines = read_blocks(pipe, "f")
        for text in ("plain", SIMPLIFIED, "好"):
            sender.write(f"{text}\n".encode(encoding))
            assert next(lines)[1] == f"{text}\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "gb18030", "big5"]
)
def test_an_edited_text_is_written_as_its_file_was(encoding):
    text = f"{TRADITIONAL}\r\n\n"
    decoded = decode(text.encode(encoding), "f")
    assert decoded.text == text
    assert decoded.encode(text.replace("明", "今")) == text.replace("明", "今").encode(encoding)


def test_what_cannot_be_written_back_is_refused():
    data = f"{TRADITIONAL}\n".encode("big5")
    with pytest.raises(InputError, match="f:2: cp950 has no 们"):
        decode(data, "f").encode("我\n们")
    second_code_of_ten = decode(data + b"\xa2\xcc", "f", "cp950")
    with pytest.raises(InputError, match="f: not rewritten"):
        second_code_of_ten.encode("十")
    with pytest.raises(InputError, match="f:2: byte 0xff"):
        decode(f"{SIMPLIFIED}\r".encode() + b"\xff", "f")


def test_symbolic_links_and_permissions_are_kept(tmp_path):
    path = toy.write(tmp_path / "a", "good")
    path.chmod(0o640)
    (tmp_path / "soft").symlink_to(path)
    with replacing_file(tmp_path / "soft") as stream:
        stream.write(b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"new"] * 2
    assert (tmp_path / "soft").is_symlink() and path.stat().st_mode & 0o777 == 0o640


def test_a_file_with_hard_links_is_refused(tmp_path):
    path = toy.write(tmp_path / "a", "good")
    os.link(path, tmp_path / "hard")
    with pytest.raises(InputError, match="hard links"), replacing_file(path) as stream:
        stream.write(b"new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["good"] * 2


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can make a file of another user")
def test_the_owner_is_kept_or_the_file_is_refused(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    path = toy.write(tmp_path / "a", "good")
    os.chown(path, 1234, 1234)
    with replacing_file(path) as stream:
        stream.write(b"new")
    monkeypatch.setattr(os, "chown", refuse)
    with pytest.raises(InputError, match="owner"), replacing_file(path) as stream:
        stream.write(b"newer")
    assert (path.read_text(), path.stat().st_uid, path.stat().st_gid) == ("new", 1234, 1234)


def test_a_full_disk_names_the_file_and_leaves_it(tmp_path, monkeypatch):
    def sync(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = toy.write(tmp_path / "a", "good")
    monkeypatch.setattr(replacing.os, "fsync", sync)
    with pytest.raises(OSError, match="No space") as caught, replacing_file(path) as stream:
        stream.write(b"longer than before")
    assert caught.value.filename == str(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["good"]


def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reading = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    with open(reading, "rb") as pipe:
        with replacing_file(tmp_path / "pipe") as stream:
            stream.write(b"new")
        assert pipe.read() == b"new"


def test_sigterm_leaves_nothing_behind(tmp_path):
    old = toy.write(tmp_path / "folder" / "a", "good")
    program = (
        "import re, signal\n"
        "from chinese_nlp_plugin.files import replacing_file, replacing_folder\n"
        "with replacing_file('folder/a'), replacing_folder('folder', re.compile('a')):\n"
        "    signal.raise_signal(signal.SIGTERM)\n"
    )
    ended = subprocess.run([sys.executable, "-c", program], cwd=tmp_path)
    assert ended.returncode == 128 + signal.SIGTERM
    assert set(tmp_path.rglob("*")) == {old.parent, old}
    assert old.read_text() == "good"


def test_a_folder_stays_the_same_folder(tmp_path, monkeypatch):
    toy.write(tmp_path / "a", "old")
    tmp_path.chmod(0o700)
    monkeypatch.chdir(tmp_path)
    with replacing_folder(".", re.compile("[ab]")) as new:
        toy.write(new / "b", "new")
    assert os.listdir() == ["b"] and Path("b").read_text() == "new"
    assert tmp_path.stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize("failing_move", range(1, 5))
def test_an_interrupted_exchange_puts_the_old_files_back(tmp_path, monkeypatch, failing_move):
    moves, rename = [], Path.rename

    def move(source, target):
        moves.append(source)
        if len(moves) == failing_move:
            raise KeyboardInterrupt
        rename(source, target)

    for name in "ab":
        toy.write(tmp_path / name, "old")
    monkeypatch.setattr(Path, "rename", move)
    with pytest.raises(KeyboardInterrupt), replacing_folder(tmp_path, re.compile("[abc]")) as new:
        for name in "bc":
            toy.write(new / name, "new")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"a": "old", "b": "old"}
