import pytest

from chinese_nlp_plugin.corpora.synthesis.entity_conventions import CONVENTIONS
from tests.corpora.taggings import marked


@pytest.mark.parametrize(
    ("corpus", "theirs", "ours"),
    [
        ("msra", ["李明/PER"], ["李明/PER", "李明/?"]),
        ("cnerta", ["李明/PER"], ["李明/PER"]),
        ("uner", ["浙江杭州/LOC"], ["浙江杭州/?LOC"]),
        ("weibo", ["杭州/GPE.NAM", "公司/ORG.NOM"], ["杭州/LOC", "杭州/?"]),
        (
            "resume",
            ["李明/NAME", "本公司/ORG"],
            ["李明/PER", "李明/?", "在浙江杭州的/?LOC|O", "本公司/?LOC|ORG|O"],
        ),
    ],
)
def test_conventions(corpus, theirs, ours):
    text = "李明在浙江杭州的本公司"
    assert CONVENTIONS[corpus].apply(marked(text, *theirs)) == marked(text, *ours)
