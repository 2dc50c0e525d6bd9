import random
import re

from chinese_nlp_plugin.proofreading.model.candidates import Proposer
from chinese_nlp_plugin.runtimes.loading import load_runtime
from chinese_nlp_plugin.storage.model_folder import open_folder
from chinese_nlp_plugin.text.reading import read
from tests import toy

LATIN = ["Python", "aB", "Node.js", "New York", "x86_64-linux", "TCP/IP"]


def test_latin_words_are_read_as_their_first_letter_and_offsets_stay(tmp_path):
    network = toy.lse(slips=True, aligned_decoder=True)
    model = load_runtime(open_folder(toy.save(network, tmp_path / "model")), "cpu", "torch")
    joining, plain = Proposer(model, 1, joins_latin=True), Proposer(model, 1)
    rng = random.Random(0)

    def propose(proposer, text):
        """Return the candidates, each placed by the Han characters before and in it."""
        (found,) = proposer.propose([read(text)], spelling=True, slips=False)
        return [
            (re.sub("[ -~]", "", text[: each.start]), text[each.start : each.end], [*each.options])
            for each in found
        ]

    for _ in range(10):
        words = [
            (rng.choice(LATIN), rng.choice(["学习", "数学", "在", "明天，"])) for _ in range(4)
        ]
        short = "".join(latin[0] + han for latin, han in words)
        expected = propose(plain, short)
        assert expected
        assert propose(joining, "".join(map("".join, words))) == expected
