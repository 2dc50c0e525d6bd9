"""The shipped models on their real base, which is downloaded if it is not cached."""

from pathlib import Path

import pytest

from chinese_nlp_plugin import Corrector, Tagger
from chinese_nlp_plugin.storage import model_folder


@pytest.mark.parametrize(
    ("name", "job"),
    [("spelling", "spelling"), ("entities", "entities"), ("entities-small", "entities")],
)
def test_it_is_small_and_has_a_card(name, job):
    folder = model_folder.open_folder(name, job)
    assert sum(path.stat().st_size for path in Path(folder.path).iterdir()) < 25_000_000
    assert "## Known weaknesses" in folder.card()


def test_the_corrector_corrects_either_script_and_leaves_good_text():
    expected = {
        "我们因该早点出发。": "我们应该早点出发。",
        "我們因該早點出發。": "我們應該早點出發。",
        "请于 3 月前联系 Li@example.com 😀": "请于 3 月前联系 Li@example.com 😀",
    }
    results = Corrector.load().correct_many(expected)
    assert {result.text: result.corrected for result in results} == expected


def test_a_rare_twin_of_a_character_is_mended_but_not_in_a_name():
    expected = {
        "有关部门髙度重视这次检査。": "有关部门高度重视这次检查。",
        "教师陈小妺为小朋友上课。": "教师陈小妺为小朋友上课。",
    }
    results = Corrector.load().correct_many(expected)
    assert {result.text: result.corrected for result in results} == expected


@pytest.mark.parametrize("name", ["entities", "entities-small"])
def test_the_tagger_finds_each_type(name):
    entities = Tagger.load(name).tag("李明从上海来到清华大学读书。").entities
    assert [(e.text, e.label) for e in entities] == [
        ("李明", "PER"),
        ("上海", "LOC"),
        ("清华大学", "ORG"),
    ]


def test_the_corrector_clears_a_floor_and_answers_the_same_in_a_batch():
    """The sentences are model-labelled. Each has one typo, of any kind."""
    rows = (Path(__file__).parent / "fixtures/typos.tsv").read_text(encoding="utf-8").splitlines()
    wrong, right = zip(*map(str.split, rows), strict=True)
    corrector = Corrector.load(checks="spelling,slips")
    results = list(corrector.correct_many(wrong))
    assert sum(result.corrected == text for result, text in zip(results, right, strict=True)) >= 19
    assert results == [corrector.correct(text) for text in wrong]
    assert not any(result.edits for result in corrector.correct_many(right))
