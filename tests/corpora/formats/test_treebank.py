import pytest

from chinese_nlp_plugin.corpora.formats.treebank import read_trees
from chinese_nlp_plugin.errors import InputError
from tests import toy

GOOD = toy.conllu(["他们 PRON 2 nsubj:pass Number=Plur|Person=3", "学习 VERB 0 root"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", " \r"])
def test_comments_ranges_and_empty_nodes_are_no_words(tmp_path, encoding, ending):
    others = "# text = 他们学习这个问题\n1-2\t他们学习" + "\t_" * 8 + "\n0.1\t在" + "\t_" * 8 + "\n"
    text = f"\n{others}{GOOD}\n\n{GOOD.strip()}".replace("\n", ending)
    first, second = read_trees(toy.write(tmp_path / "a", text, encoding))
    assert first.words == second.words
    assert (first.text, first.line.number) == ("他们学习", 5)
    assert [(word.head, word.relation) for word in first.words] == [(1, "nsubj"), (-1, "root")]
    assert first.words[0].features == {"Number=Plur", "Person=3"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing\n", "a: the file has no sentence"),
        (GOOD + "他们 学习\n", "a:4: expected 10 filled columns"),
        (GOOD.strip() + "\n" + GOOD, "a:3: expected word number 3"),
        (toy.conllu(["他 PRON 3 nsubj", "来 VERB 0 root"]), "a:1: the head must be .* not '3'"),
        (toy.conllu(["他 PRON 0 root", "来 VERB 0 root"]), "a:1: this sentence has 2 roots"),
        (toy.conllu(["他 X 2 dep", "也 X 1 dep", "来 VERB 0 root"]), "a:1: .* form a cycle"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_trees(toy.write(tmp_path / "a", text))
