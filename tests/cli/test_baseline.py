"""A baseline accepts today's findings, wherever they move, and no others."""

import json
import random
from pathlib import Path
from unittest import mock

import pytest
from filelock import SoftFileLock

from chinese_nlp_plugin.settings.baseline.baselines import Baselines
from chinese_nlp_plugin.settings.baseline.matching import Baseline
from tests.cli.projects import CONFIG, write

FIRST, SECOND = "我们昨天讨论的问提已经解决了。", "今天外面很冷,请大家多穿衣服。"
OLD = f"{FIRST}\n\n{SECOND}\n"
NEW = "还有一个问提没有人管。\n"
STORED = """\
{
  "format_version": 1,
  "accepted": {
    "docs/a.md": [
      ["punctuation/half-width-mark", "今天外面很冷", ",", "请大家多穿衣"],
      ["rule", "昨天讨论的问", "提", "已经解决了"]
    ]
  }
}
"""


@pytest.fixture
def adopted(proofread):
    """A project that has the baseline of ``OLD``, as its first format stored it."""
    write(".chinese-nlp.toml", 'baseline = "accepted.json"\n' + CONFIG)
    write("docs/a.md", OLD)
    write("accepted.json", STORED)
    return proofread


def stored():
    accepted = json.loads(Path("accepted.json").read_bytes())["accepted"]
    return {name: len(entries) for name, entries in accepted.items()}


def test_the_file_is_the_same_from_any_folder_and_in_any_language(proofread, monkeypatch):
    write("docs/a.md", OLD)
    assert "no such baseline" in proofread(".", "--baseline=one.txt", status=2).err
    for _ in range(2):  # The baseline itself is not proofread.
        result = proofread(".", "--baseline=one.txt", "--update-baseline", status=0)
        assert result.err == "Nothing new in 1 file. The baseline accepts 2 findings.\n"
    monkeypatch.chdir("docs")
    write("a.md", f"{SECOND}{FIRST[:8]}\r\n{FIRST[8:]}")
    proofread("a.md", "--baseline=../two.txt", "--update-baseline", "--language=en", status=0)
    assert Path("../one.txt").read_bytes() == Path("../two.txt").read_bytes() == STORED.encode()


def test_only_a_new_finding_is_reported_and_written(adopted):
    assert adopted(".", status=0).out == ""
    path = write("docs/a.md", f"{NEW}\n{OLD}")
    assert adopted(".", status=1).places == ["docs/a.md:1:5"]
    adopted(".", "--write", status=0)
    assert path.read_text() == f"{NEW.replace('提', '题')}\n{OLD}"
    assert len(adopted(".", "--baseline=", status=1).places) == 2
    assert Path("accepted.json").read_text() == STORED


def test_findings_stay_accepted_however_the_text_is_laid_out(proofread):
    write(".chinese-nlp.toml", f'baseline = "b.json"\n{CONFIG}"按步就搬" = "按部就班"\n')
    sentences, rng = [FIRST, SECOND, "他按步就搬地做完了。", "这句话没有错。"], random.Random(0)
    proofread(write("a.md", "".join(sentences)), "--update-baseline", status=0)
    for _ in range(12):
        rng.shuffle(sentences)
        text = "".join(each + rng.choice(["", "\n", "\n\n- "]) for each in sentences)
        wrapped = (c + "\n" * (c in "问按步就讨" and rng.random() < 0.5) for c in text)
        result = proofread(write("a.md", "".join(wrapped)), status=0)
        assert (result.out, "Nothing new" in result.err) == ("", True)


@pytest.mark.parametrize(
    ("text", "places"),
    [
        (OLD.replace("讨论", "提出"), []),
        (OLD.replace("已经解决了", "还在"), []),
        (f"{OLD}\n{FIRST}", ["docs/a.md:5:8"]),
        (f"{FIRST.replace('讨论', '提出')}\n\n{OLD}", ["docs/a.md:1:8"]),
        (f"{NEW}\n{SECOND}", ["docs/a.md:1:5"]),
    ],
    ids=["reworded before", "reworded after", "a copy", "a reworded copy", "one for another"],
)
def test_each_entry_accepts_one_finding_in_its_own_words(adopted, text, places):
    assert adopted(write("docs/a.md", text), status=len(places)).places == places


def test_text_may_move_to_another_file_but_not_be_copied_there(adopted):
    moved = write("b.md", FIRST)
    assert adopted(moved, status=1).places == adopted(".", status=1).places == ["b.md:1:8"]
    write("docs/a.md", SECOND)
    adopted(moved, status=0)
    assert adopted(moved, write("c.md", FIRST), status=1).places == ["c.md:1:8"]
    adopted(moved, "--update-baseline", status=0)
    assert stored() == {"b.md": 1, "docs/a.md": 1}


def test_a_file_may_be_renamed_and_reworded(adopted):
    Path("docs/a.md").unlink()
    adopted(write("b.md", OLD.replace("讨论", "提出")), status=0)
    adopted(".", "--update-baseline", status=0)
    assert stored() == {"b.md": 2}


def test_an_update_keeps_what_it_has_not_looked_for(adopted):
    adopted(write("b.md", NEW), "--update-baseline", status=0)
    adopted(".", "--update-baseline", "--checks=numbers", status=0)
    write("b.md", "\0" * 9 + "".join(map(chr, range(32))) * 9)
    adopted(".", "--update-baseline", status=2)
    Path("b.md").unlink()
    adopted("docs", "--update-baseline", status=0)
    assert stored() == {"b.md": 1, "docs/a.md": 2}
    write("docs/a.md", SECOND)
    adopted(".", "--update-baseline", status=0)
    assert stored() == {"docs/a.md": 1}


def test_half_of_a_pair_is_never_written(adopted):
    adopted(write("a.md", "我们明天早上出发(星期三)。"), "--update-baseline", status=0)
    assert stored()["a.md"] == 2
    path = write("a.md", "我们明天早上出发(如果天气很好的话)。")
    adopted(path, "--write", status=0)
    assert path.read_text() == "我们明天早上出发(如果天气很好的话)。"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("# 说明\n", "accepted.json:1: this is no baseline"),
        ('{"name": "ours"}', "this is no baseline"),
        (STORED.replace(": 1", ": 2"), "of a later release"),
        (STORED.replace('"提", ', ""), "docs/a.md: expected [rule, before, text, after]"),
        (STORED.replace('    "docs', '<<<<<<< HEAD\n=======\n"docs'), ":4: a merge has left"),
    ],
)
def test_a_bad_baseline_is_refused_and_not_replaced(adopted, content, message):
    write("accepted.json", content)
    assert message in adopted(".", "--update-baseline", status=2).err
    assert Path("accepted.json").read_text() == content


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.md", "needs --baseline, or baseline in a config"),
        ("--baseline b.json", "needs files"),
        ("a.md --baseline b.json --write", "leaves nothing for --write"),
        ("a.md --baseline no/b.json", "no such folder"),
    ],
)
def test_bad_usage_gets_one_line(proofread, arguments, message):
    write("a.md", OLD)
    (line,) = proofread("--update-baseline", *arguments.split(), status=2).err.splitlines()
    assert message in line


def test_two_updates_at_once_keep_both_sets_of_entries(proofread, monkeypatch):
    def save_after_another_run(self, *arguments, real=Baselines.save):
        monkeypatch.setattr(Baselines, "save", real)
        proofread(write("b.md", NEW), "--baseline=accepted.json", "--update-baseline", status=0)
        real(self, *arguments)

    monkeypatch.setattr(Baselines, "save", save_after_another_run)
    proofread(write("a.md", FIRST), "--baseline=accepted.json", "--update-baseline", status=0)
    assert stored() == {"a.md": 1, "b.md": 1}
    assert not list(Path().glob("*.lock"))


def test_an_update_waits_for_the_lock(adopted, monkeypatch):
    monkeypatch.setattr("chinese_nlp_plugin.settings.baseline.stored._PATIENCE", 0)
    with SoftFileLock(".accepted.json.lock"):
        assert "another run is updating it" in adopted(".", "--update-baseline", status=2).err


def test_pages_that_share_a_footer_are_each_asked_about_it_once(proofread):
    for number in range(40):
        write(f"old/{number}.md", FIRST)
    proofread("old", "--baseline=accepted.json", "--update-baseline", status=0)
    for number in range(10):
        write(f"new/{number}.md", FIRST)
    real = Baseline._has_lost
    with mock.patch.object(Baseline, "_has_lost", autospec=True, side_effect=real) as asked:
        assert len(proofread("new", "--baseline=accepted.json", status=1).places) == 10
    assert asked.call_count == 40
