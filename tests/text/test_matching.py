import random
from itertools import combinations

from chinese_nlp_plugin.text.matching import Matcher


def test_every_occurrence_is_found_once():
    rng = random.Random(0)
    for _ in range(200):
        words = {
            "".join(rng.choices("甲乙丙", k=rng.randint(1, 4))) for _ in range(rng.randrange(8))
        }
        text = "".join(rng.choices("甲乙丙", k=rng.randrange(12)))
        spans = [(a, b) for a, b in combinations(range(len(text) + 1), 2) if text[a:b] in words]
        assert sorted(Matcher(words).find(text)) == spans
