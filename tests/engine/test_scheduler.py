"""Checking in turns, and from memory, gives what the library gives; and marks carry it out."""

import asyncio
import random
from itertools import pairwise
from unittest import mock

import pytest

from chinese_nlp_plugin.corrector import Corrector
from chinese_nlp_plugin.documents.opening import open_text
from chinese_nlp_plugin.engine import scheduler
from chinese_nlp_plugin.engine.jobs import CorrectionJob
from chinese_nlp_plugin.engine.scheduler import Scheduler
from chinese_nlp_plugin.engine.underlines import underlines
from chinese_nlp_plugin.proofreading.pipeline import Pipeline
from chinese_nlp_plugin.results import Edit
from chinese_nlp_plugin.runtimes.onnx.runtime import OnnxCorrector
from chinese_nlp_plugin.settings.config import Config
from chinese_nlp_plugin.text.editing import apply_edits
from chinese_nlp_plugin.text.reading import read
from chinese_nlp_plugin.text.splitting import windows
from tests.servers import fakes

PHRASES = [
    *[
        "这个问提很难",
        "大家都很高心",
        "他以经走了",
        "我有个建意",
        "去图馆看书",
        "我的的书",
        "天气不错",
    ],
    *[
        "。",
        "。",
        "。",
        "，",
        ",",
        "！",
        "“你好。再见。”",
        "(注意。小心)",
        "😀",
        "𠮷",
        "\n",
        "\n\n",
    ],
]
MARKUP = ["问**提**", "**高心**", "`问提`", "问\n提", "[以经](问提.md)", "&amp;", "图*馆*"]


def random_text(rng, phrases, count):
    return "".join(rng.choices(phrases, k=count))


def check(running, pipeline, passages):
    return asyncio.run(running.results(CorrectionJob(pipeline), [passages]))


def marks(name, text, **settings):
    document, pipeline = open_text(name, text), fakes.pipeline(fakes.TableModel())
    passages = [passage.text for passage in document.passages]
    corrections = check(Scheduler(), Config(**settings).apply_to(pipeline), passages)
    return document, corrections, list(underlines(document, dict(enumerate(corrections))))


def test_a_long_passage_gets_the_correction_that_it_gets_whole(monkeypatch):
    monkeypatch.setattr(scheduler, "_LONGEST_TURN", 200)
    rng, running, pipeline = random.Random(0), Scheduler(), fakes.pipeline(fakes.TableModel())
    for _ in range(20):
        text = random_text(rng, PHRASES, rng.randint(0, 200))
        whole = Corrector(pipeline).correct(text)
        for _ in "cold", "remembered":
            assert check(running, pipeline, [text]) == [whole]


@pytest.mark.parametrize("stop", ["。", "，", "\n"])
def test_a_long_passage_is_drafted_in_short_turns_and_each_window_is_read_once(
    wild_corrector, monkeypatch, stop
):
    def spy(self, tokens, real=OnnxCorrector.encode):
        turns.append(len(tokens))
        return real(self, tokens)

    async def collect(text):
        return [each async for each in running.progress(CorrectionJob(pipeline), [[text]], 0)]

    turns, running = [], Scheduler()
    monkeypatch.setattr(OnnxCorrector, "encode", spy)
    monkeypatch.setattr(scheduler, "_TURN", 200)
    monkeypatch.setattr(scheduler, "_LONGEST_TURN", 200)
    pipeline = Corrector.load(wild_corrector, protect_names=False, min_confidence=0).pipeline
    text = "".join(f"第{n}个学生在上海学习{stop}" for n in range(100))
    *early, last = asyncio.run(collect(text))
    drafts = [report.draft for report in early if report.draft]
    assert len(drafts) > 4
    assert set(drafts[1].result.edits) <= set(drafts[-1].result.edits) != set()
    assert all(text[e.start : e.end] == e.original for e in drafts[-1].result.edits)
    assert (max(turns), sum(turns)) == (min(max(turns), 3), len(list(windows(read(text).text))))

    turns.clear()
    assert last.results[0] == Corrector(pipeline).correct(text)
    asyncio.run(collect(text.replace("第50个学生", "第50个大学")))
    assert 0 < sum(turns) <= 2


def test_after_a_keystroke_only_its_passage_is_checked_again():
    running, pipeline = Scheduler(), fakes.pipeline(fakes.TableModel())
    passages = ["".join(f"第{n}段第{m}句说天气不错。" for m in range(9)) for n in range(20)]
    check(running, pipeline, passages)
    passages[7] = passages[7].replace("第5句说天气", "第5句说问提")
    with mock.patch.object(Pipeline, "correct", side_effect=Pipeline.correct, autospec=True) as spy:
        corrections = check(running, pipeline, passages)
    assert [call.args[1] for call in spy.call_args_list] == [[passages[7]]]
    assert [len(each.edits) for each in corrections] == [0] * 7 + [1] + [0] * 12


def test_other_settings_do_not_get_remembered_results():
    running, pipeline = Scheduler(), fakes.pipeline(fakes.TableModel())
    settings = [{}, {"protect": ["问提"]}, {"min_confidence": 0.99}, {"checks": "slips"}, {}]
    found = [check(running, Config(**each).apply_to(pipeline), ["有问提"])[0] for each in settings]
    assert [each.corrected for each in found] == ["有问题", "有问提", "有问提", "有问提", "有问题"]


def test_a_document_that_is_larger_than_the_memory_is_checked_whole(monkeypatch):
    monkeypatch.setattr(scheduler, "REMEMBERED", 10)
    running, model = Scheduler(), fakes.TableModel()
    pipeline, passages = fakes.pipeline(model), [f"第{n}个问提" for n in range(50)]
    for _ in range(2):
        assert all(each.edits for each in check(running, pipeline, passages))


def test_progress_reports_each_passage_once_and_ends_at_one():
    async def collect():
        job = CorrectionJob(fakes.pipeline(fakes.TableModel()))
        passages = [f"第{n}个问提。" * 10 for n in range(100)]
        return [each async for each in Scheduler().progress(job, [passages], interval=0)]

    reports = asyncio.run(collect())
    shares = [report.share for report in reports]
    assert len(shares) > 2
    assert shares == sorted(set(shares))
    assert shares[-1] == 1
    assert sorted(index for report in reports for index in report.results) == list(range(100))


@pytest.mark.parametrize(
    ("text", "shown", "replacements", "word"),
    [
        ("这个问提很难", "问提", ("问题", "问号"), "问提"),
        ("我们去图馆看书", "图馆", ("图书馆",), "图馆"),
        ("这是我的的书", "的的", ("的",), "的的"),
        ("他走了,我也走了。", ",", ("，",), None),
        ("这个问**提**很难", "提", ("题", "号"), "问提"),
    ],
)
def test_a_mark_shows_the_whole_word_unless_markup_splits_it(text, shown, replacements, word):
    (mark,) = marks("a.md", text)[2]
    assert (text[mark.start : mark.end], mark.replacements, mark.word) == (
        shown,
        replacements,
        word,
    )
    if word:
        assert marks("a.md", text, protect=[word])[2] == []


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_accepting_every_mark_writes_what_proofread_writes(name):
    rng = random.Random(2)
    for _ in range(60):
        text = random_text(rng, PHRASES + MARKUP, 25)
        document, corrections, found = marks(name, text)
        assert all(one.end <= other.start for one, other in pairwise(found))
        edits = [Edit(m.start, m.end, "", m.replacements[0], 1) for m in found if not m.is_suspect]
        written = document.corrected_source(map(document.writable, document.passages, corrections))
        assert apply_edits(text, edits).corrected == written
