import random

from chinese_nlp_plugin.text.splitting import training_spans, windows


def random_text(rng):
    return "".join(
        rng.choices("字。，\n”", [60, rng.random() * 4, 3, 0.5, 1], k=rng.randint(0, 200))
    )


def test_windows_keep_each_character_once_and_give_it_context():
    rng = random.Random(0)
    for _ in range(500):
        text, kept = random_text(rng), []
        for window in windows(text, limit=32):
            assert window.start <= window.keep_start < window.keep_end <= window.end
            assert window.end - window.start <= 32
            at_boundary = text[window.end - 1] in "。”" or text[window.end : window.end + 1] in "\n"
            assert at_boundary or window.end - window.keep_end == 4
            kept += range(window.keep_start, window.keep_end)
        assert kept == [index for index, character in enumerate(text) if character != "\n"]


def test_pieces_cover_the_text_and_avoid_forbidden_offsets():
    rng = random.Random(1)
    for _ in range(300):
        text = random_text(rng)
        forbidden = {index for index in range(1, len(text)) if rng.random() < 0.7}
        spans = list(training_spans(text, 8, forbidden))
        assert "".join(text[start:end] for start, end in spans) == text
        for start, end in spans:
            assert end not in forbidden
            assert end - start <= 8 or forbidden >= set(range(start + 1, start + 9))


def test_a_sentence_end_is_preferred_to_a_comma():
    assert list(training_spans("一二。”三，四五六", 7)) == [(0, 4), (4, 9)]
