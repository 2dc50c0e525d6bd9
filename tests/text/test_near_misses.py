import random

from chinese_nlp_plugin.text.near_misses import NearMiss, NearMissIndex, chance_of_typo


def test_the_index_agrees_with_comparing_every_word_at_every_place():
    rng, alphabet = random.Random(0), "明名鸣王汪李里山"
    words = {"".join(rng.choices(alphabet, k=rng.randint(2, 5))) for _ in range(60)}
    text = "".join(rng.choices(alphabet, k=400))
    expected = []
    for word in words:
        for start in range(len(text) - len(word) + 1):
            written = text[start : start + len(word)]
            wrong = [i for i in range(len(word)) if word[i] != written[i]]
            is_near = len(wrong) == 1 and chance_of_typo(word[wrong[0]], written[wrong[0]])
            if is_near and written not in words:
                expected.append(NearMiss(start, start + wrong[0], word))
    assert len(expected) > 50
    assert NearMissIndex(words, chance_of_typo).near_misses(text) == sorted(expected)
