import io
import random
import re

import pytest

from chinese_nlp_plugin import InputError
from chinese_nlp_plugin.files import MAX_LINE, LineReader, replacing_file, replacing_folder
from tests import toy

SIMPLIFIED, TRADITIONAL = "我们明天去图书馆学习，好吗？", "我們明天去圖書館學習，好嗎？"


class Trickle(io.BytesIO):
    """A pipe that gives a few bytes at a time."""

    def read1(self, size):
        return super().read1(3)

    def seekable(self):
        return False


def read(data, encoding=None, stream=io.BytesIO):
    return "".join(line.text + line.ending for line in LineReader(stream(data), "f", encoding))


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
@pytest.mark.parametrize("text", [SIMPLIFIED, f"abc {SIMPLIFIED}\n", "plain words\n"])
def test_utf16_needs_no_mark(text, encoding):
    assert read(text.encode(encoding)) == text


def test_the_first_chinese_may_come_late():
    text = "plain\n" * 50_000 + SIMPLIFIED
    assert read(text.encode("gb18030")) == text


@pytest.mark.parametrize("text", ["café", "Привет", "😀", "a\ufffdb", "\x1b[1m"])
def test_other_utf8_is_utf8(text):
    assert read(text.encode()) == text


def test_any_text_comes_back_with_its_own_line_ends():
    rng = random.Random(0)
    for _ in range(200):
        text = "字" + toy.awkward_text(rng) + rng.choice(["", "\r"])
        lines = list(LineReader(Trickle(text.encode()), "f"))
        assert "".join(line.text + line.ending for line in lines) == text
        assert [line.text for line in lines] == [b.decode() for b in text.encode().splitlines()]


def test_an_ambiguous_file_asks_for_the_encoding():
    data = "中".encode("gb18030").replace(b"\xd6\xd0", b"\xb0\xa1")
    with pytest.raises(InputError, match=r"f: could be .* --encoding"):
        read(data)
    assert read(data, "gbk") == "啊"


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
