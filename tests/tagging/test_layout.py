import random

import pytest

from chinese_nlp_plugin import Tagger
from chinese_nlp_plugin.tagging.layout import Layout
from tests import toy
from tests.tagging.fakes import found


@pytest.mark.parametrize("gap", [" ", "  ", "\u3000", "\t", " \t", "\n", "\r\n", "\n\n", "\x0b"])
@pytest.mark.parametrize(
    "names",
    [
        ["杭州/LOC", "上海大学/ORG"],
        ["李明/PER", "王芳/PER", "杭州/LOC", "上海大学/ORG", "刘洋/PER"],
    ],
)
def test_the_names_of_a_list_do_not_fuse(gap, names):
    assert found("杭州上海大学") == ["杭州上海大学/ORG"]
    assert found(gap.join(name.split("/")[0] for name in names)) == names


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("他在上海\n大学读书。", ["上海\n大学/ORG"]),
        ("上海\r\n大学", ["上海\r\n大学/ORG"]),
        ("他说，杭州\n上海大学很好。", ["杭州\n上海大学/ORG"]),
        ("作者是安·\n李。", ["安·\n李/PER"]),
        ("出席的有李\u3000明、王  芳。", ["李\u3000明/PER", "王  芳/PER"]),
        ("王芳 李 明 陈小红 刘洋", ["王芳/PER", "李 明/PER", "陈小红/PER", "刘洋/PER"]),
        ("我 在 上 海 大 学", ["上 海 大 学/ORG"]),
        ("我 在 上海 大学 读书", ["上海 大学/ORG"]),
        ("陈\u200b小红", ["陈\u200b小红/PER"]),
        ("陈⼩红在上海大學", ["陈⼩红/PER", "上海大學/ORG"]),
        ("我和 Ann Lee 在 ACME 工作。", ["Ann Lee/PER", "ACME/ORG"]),
    ],
)
def test_a_name_that_the_layout_cuts_is_found_whole(text, names):
    assert found(text) == names


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("上海\t大学", ["上海/LOC"]),
        ("上海\n\n大学", ["上海/LOC"]),
        ("地点：上海\n大学：无", ["上海/LOC"]),
        ("刘洋 男，三十岁", ["刘洋/PER"]),
        ("王芳\n刘洋\n男\n成都", ["王芳/PER", "刘洋/PER", "成都/LOC"]),
    ],
)
def test_cells_and_fields_end_a_name(text, names):
    assert found(text) == names


def test_each_character_of_a_view_points_at_its_place():
    rng = random.Random(0)
    for _ in range(200):
        text = toy.awkward_text(rng)
        layout = Layout(text)
        for view in (layout.view(), layout.view(layout.gaps)):
            assert list(view.offsets) == sorted(set(view.offsets))
            for character, offset in zip(view.written, view.offsets, strict=True):
                assert character == text[offset] or (character + text[offset]).isspace()


def test_what_holds_for_any_model(tmp_path):
    folder = toy.save(toy.tagger(inner_dim=4), tmp_path)
    tagger = Tagger.load(folder, dictionary={"学习": "X", "习数学": "Y", "数学": "X"})
    rng = random.Random(0)
    texts = [toy.awkward_text(rng, rng.choice([5, 90])) for _ in range(80)]
    inner = 0
    for flat, nested in zip(tagger.tag_many(texts), tagger.tag_many(texts, True), strict=True):
        spans = [(entity.start, entity.end) for entity in nested.entities]
        assert spans == sorted(set(spans), key=lambda span: (span[0], -span[1]))
        assert not any(a < c < b < d for a, b in spans for c, d in spans)
        assert all(a.end <= b.start for a, b in zip(flat.entities, flat.entities[1:], strict=False))
        for entity in (*flat.entities, *nested.entities):
            assert entity.text == entity.text.strip() == flat.text[entity.start : entity.end] != ""
            assert "\t" not in entity.text and 0 <= entity.confidence <= 1
        for tagging in (flat, nested):
            assert sum(e.label == "Y" for e in tagging.entities) == tagging.text.count("习数学")
        inner += len(nested.entities) - len(flat.entities)
    assert inner > 20
