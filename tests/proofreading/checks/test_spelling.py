import pytest

from chinese_nlp_plugin.proofreading.checks.spelling.check import find
from chinese_nlp_plugin.proofreading.contract import Finding, Subject
from chinese_nlp_plugin.text.reading import read


@pytest.mark.parametrize(
    ("text", "old", "new", "reported"),
    [
        ("还有其它办法。", "它", "他", False),
        ("他的身分很特殊，沒有人知道。", "分", "份", False),
        ("这是惟一的办法。", "惟", "唯", True),
        ("还有其塔办法。", "塔", "他", True),
    ],
)
def test_a_guess_may_not_swap_two_accepted_spellings(text, old, new, reported):
    at = text.index(old)
    subject = Subject(read(text), ask=lambda rule: [Finding(rule, at, at + 1, (new,), 0.9)])
    assert bool(list(find(subject))) == reported


@pytest.mark.parametrize(
    ("text", "new", "only_suspect"),
    [
        ("问她", "他", True),
        ("問問他", "牠", True),
        ("权力", "利", True),
        ("问塔", "他", False),
        ("顺力", "利", False),
    ],
)
def test_a_choice_that_the_window_cannot_make_is_only_suspected(text, new, only_suspect):
    def ask(rule):
        return [Finding(rule, len(text) - 1, len(text), (new,), 0.99)]

    (found,) = find(Subject(read(text), ask=ask))
    assert found.only_suspect == only_suspect
