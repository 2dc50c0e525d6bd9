import pytest

from chinese_nlp_plugin.corpora.preparation.holdout import HeldOut

HELD_OUT = ["是的。他们在2020年开了会。", "这条铁路从北方的草原一直通到南方的海边", "……"]


@pytest.mark.parametrize(
    ("text", "as_a_whole", "by_overlap"),
    [
        ("是的，他們在２０２０年開了會", True, True),
        ("……", True, True),
        ("他们在2020年开了会。后来呢？", False, True),
        ("据说从北方的草原一直通到南方的海边呢", False, True),
        ("据说北方的草原一直通到南方的海边呢", False, False),  # A run of 14.
        ("是的。我也去了。", False, False),
        ("！", False, False),
    ],
)
def test_what_counts_as_a_leak(text, as_a_whole, by_overlap):
    assert (text in HeldOut(HELD_OUT)) == as_a_whole
    assert (text in HeldOut(HELD_OUT, by_overlap=True)) == by_overlap
