import pytest

from chinese_nlp_plugin import Corrector
from chinese_nlp_plugin.proofreading.selection.exercises import exercises


@pytest.mark.parametrize(
    ("passage", "is_exercise"),
    [
        ("一、找出下面句子里的错别字。", True),
        ("3. 下列各句中沒有語病的一項是", True),
        ("选词填空", True),
        ("通知书上有错别字，学校已经改正。", False),
        ("本次更新修改了几处错别字。", False),
    ],
)
def test_an_instruction_makes_an_exercise_of_the_passages_after_it(passage, is_exercise):
    found = list(exercises(["前言", passage, *["甲"] * 11]))
    assert found == [False, *[is_exercise] * 11, False]


def test_the_error_of_an_exercise_is_only_a_suspect(wild_corrector):
    corrector = Corrector.load(wild_corrector, checks="usage", protect_names=False)
    assert corrector.correct("他一愁莫展。").edits
    exercise = corrector.correct("请找出错别字：他一愁莫展。")
    assert exercise.suspects and not exercise.edits
