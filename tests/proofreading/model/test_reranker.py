import math
import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from chinese_nlp_plugin import InputError
from chinese_nlp_plugin.proofreading.checks.slips import RULES as SLIP_RULES
from chinese_nlp_plugin.proofreading.checks.spelling.check import WRONG_CHARACTER
from chinese_nlp_plugin.proofreading.checks.spelling.conversion import wrong_forms
from chinese_nlp_plugin.proofreading.checks.spelling.twins import mistaken_twins
from chinese_nlp_plugin.proofreading.model.candidates import Candidate
from chinese_nlp_plugin.proofreading.model.reranker.evidence import likeness_evidence
from chinese_nlp_plugin.proofreading.model.reranker.fitting import logistic_regression
from chinese_nlp_plugin.proofreading.model.reranker.hypotheses import Hypothesis, rival_hypotheses
from chinese_nlp_plugin.proofreading.model.reranker.reranker import Reranker, ranked_findings
from chinese_nlp_plugin.proofreading.model.reranker.terms import DocumentTerms
from chinese_nlp_plugin.proofreading.model.reranker.weights import pack_weights
from chinese_nlp_plugin.storage.hashed_counts import HashedCounts, pack
from chinese_nlp_plugin.storage.word_counts import WordCounts, pack_counts, pair_key
from chinese_nlp_plugin.text.reading import read

SENTENCES = [
    "我们 明天 看 电影",
    "他们 应该 学习 数学",
    "电影 明天 上映",
    "她 的 头发",
    "我们 出发",
    "调查 国家",
    "目的",
] * 20 + ["点映"]


def count():
    tables = {"words": Counter(), "pairs": Counter(), "triples": Counter()}
    for words in map(str.split, SENTENCES):
        text = "".join(words)
        tables["words"].update(words)
        tables["pairs"].update(pair_key(*pair) for pair in pairwise(words))
        tables["triples"].update(text[at : at + 3] for at in range(len(text) - 2))
    return pack_counts(tables)


ARRAYS = count()
COUNTS = WordCounts(ARRAYS)


def wrong(at, **options):
    kept = 1 - sum(options.values())
    return Candidate(at, at + 1, "spelling", options, kept, max(options.values()) > kept)


def look(text, candidates, document=(), min_safe=None, **weights):
    arrays = ARRAYS | pack_weights({"spelling": weights, "slips": weights})
    terms = DocumentTerms(document, COUNTS).note(0, text)
    (places,) = Reranker(arrays, min_safe=min_safe).rank(
        [read(text)], [candidates], [terms], reader=None
    )
    rules = WRONG_CHARACTER, *SLIP_RULES
    return [each for rule in rules for each in ranked_findings(read(text), places, rule)]


def test_hashed_counts_are_within_a_twentieth_of_the_true_ones():
    rng = random.Random(0)
    counts = {f"词{number}": rng.randint(1, 10**6) for number in range(5000)}
    hashed = HashedCounts(pack(counts))
    assert all(hashed[word] == pytest.approx(n, rel=0.05) for word, n in counts.items())
    assert not any(hashed[f"字{number}"] for number in range(5000))


def test_the_segmentation_is_the_likeliest_of_all():
    def cuts(text):
        if not text:
            yield []
        for end in range(1, len(text) + 1):
            if end == 1 or COUNTS.words[text[:end]]:
                yield from ([text[:end], *rest] for rest in cuts(text[end:]))

    text = "我们明天出发看电影上映数"
    assert COUNTS.segment(text) == max(cuts(text), key=COUNTS.log_probability_alone)


def test_candidates_go_together_only_within_a_word():
    candidates = [wrong(1, 们=0.9), wrong(2, 应=0.9), wrong(3, 该=0.8), wrong(5, 习=0.1)]
    places = list(rival_hypotheses("他门因盖学席", candidates, COUNTS))
    assert [[each.replacement for each in rivals] for rivals in places] == [
        ["们"],
        ["应该"],
        ["习"],
    ]
    assert places[1][0].probability == pytest.approx(0.72)
    assert places[1][0].text == "他们因盖学席"


def test_the_characters_of_a_word_share_one_confidence():
    findings = look("看店映", [wrong(1, 电=0.9), wrong(2, 影=0.6)], logit=1.0)
    assert [finding.confidence for finding in findings] == pytest.approx([0.54] * 2, abs=1e-4)
    assert findings[0].group == findings[1].group is not None


def test_the_counts_can_overrule_the_network():
    weights = {"logit": 1.0, "gain by pairs": 1.0}
    (mended,) = look("明天看店影", [wrong(3, 点=0.3, 电=0.1)], **weights)
    (spoiled,) = look("明天看电影", [wrong(3, 店=0.8)], **weights)
    assert mended.replacements == ("电", "点")
    assert spoiled.confidence < 0.1 < 0.9 < mended.confidence


def test_a_confidence_is_the_logistic_function_of_the_weighted_evidence():
    doubled = Candidate(3, 5, "surplus", {"": 0.5}, 0.5, True)
    (finding,) = look("看电影电影", [doubled], surplus=-1.0, doubled=0.5, length=1.0)
    assert finding.confidence == pytest.approx(1 / (1 + math.exp(-1.5)))
    assert (finding.start, finding.end, finding.replacements) == (3, 5, ("",))


@pytest.mark.parametrize(
    ("written", "meant", "likeness"),
    [
        ("店", "电", {"same sound"}),
        ("因", "应", {"same sound"}),
        ("提", "地", {"near sound"}),
        ("未", "末", {"same shape"}),
        ("请", "清", {"same sound", "same shape"}),
        ("猫", "电", set()),
        ("𠮷", "电", set()),
        ("店猫", "电影", set()),
    ],
)
def test_a_wrong_spelling_is_as_like_as_its_least_like_character(written, meant, likeness):
    evidence = likeness_evidence(Hypothesis(written, 0, len(written), meant, "spelling", 0.5, 0.5))
    assert evidence.pop("changes") == len(written)
    assert {name for name, value in evidence.items() if value} == likeness


def test_a_doubt_counts_only_against_the_lesser_doubts_of_its_sentence():
    candidates = [wrong(1, 们=0.9), wrong(3, 天=0.4), wrong(5, 电=0.9)]
    findings = look("我门明田看店影", candidates, outranked=-2.0)
    expected = [0.5, 1 / (1 + math.e), 0.5]
    assert [finding.confidence for finding in findings] == pytest.approx(expected)


def test_a_form_left_by_conversion_is_found_by_its_word():
    assert list(wrong_forms(read("我們出髮，她的頭發"), COUNTS)) == [(3, "發"), (8, "髮")]
    assert list(wrong_forms(read("我們出發，她的頭髮，髮"), COUNTS)) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("我们调査这个囯家", [(3, "查"), (6, "国")]),
        ("囯家", [(0, "国")]),
        ("他们姓査，这个囯字很少见", []),
        ("我們明天去這個囯家", []),
    ],
)
def test_a_rare_twin_is_found_by_its_word_in_simplified_text(text, expected):
    assert list(mistaken_twins(read(text), COUNTS)) == expected


def test_a_word_that_the_document_keeps_using_is_meant_and_is_a_likely_answer():
    weights, document = {"logit": 1.0, "old keyness": -1.0, "new keyness": 1.0}, ["点映。"] * 10

    def confidence(text, candidate, document=()):
        return look(text, [candidate], document, **weights)[0].confidence

    assert confidence("明天点映", wrong(2, 上=0.8), document) < 0.4
    assert confidence("明天点映", wrong(2, 上=0.8)) == pytest.approx(0.8, abs=1e-4)
    assert confidence("明天店映", wrong(2, 点=0.4), document) > 0.8
    assert confidence("明天店映", wrong(2, 点=0.8), ["店映。"] * 10) == pytest.approx(0.8, abs=1e-4)


def test_a_passages_note_holds_only_the_terms_that_bear_on_it():
    terms = DocumentTerms(["点映，电影。"] * 10, COUNTS)
    for text in "明天點映", "明天店映":
        assert terms.note(0, text).keyness == {"点映": 3, "电影": 1}
    assert terms.note(0, "明天出发") == ({}, {})


def test_a_name_that_distinct_clauses_repeat_is_meant_but_a_pasted_typo_is_not():
    def confidence(document):
        (found,) = look("海子明天出发", [wrong(0, 孩=0.5)], document, logit=1.0, repeats=-1.0)
        return found.confidence

    clauses = [f"{each}海子。" for each in "甲乙丙丁戊己庚辛"]
    assert confidence(clauses[:1] * 8) == pytest.approx(0.5)
    assert confidence(clauses[:2]) == pytest.approx(1 / (1 + math.exp(1)))
    assert confidence(["".join(clauses)]) == pytest.approx(1 / (1 + math.exp(3)))


def test_a_word_is_mended_whole_if_half_of_it_would_be_no_word():
    findings = look("看店映", [wrong(1, 电=0.99), wrong(2, 影=0.1)], logit=1.0)
    assert [finding.replacements for finding in findings] == [("电",), ("影",)]
    assert findings[0].confidence == pytest.approx(0.99 * 0.9, abs=1e-4)


@pytest.mark.parametrize(
    ("probability", "bonus", "min_safe", "safe"),
    [(0.96, 0, 0.95, True), (0.94, 0, 0.95, False), (0.96, 0, None, False), (0.8, 9, 0.95, False)],
)
def test_an_edit_is_safe_only_if_network_and_reranker_are_both_sure(
    probability, bonus, min_safe, safe
):
    (found,) = look("看店影", [wrong(1, 电=probability)], (), min_safe, logit=1.0, spelling=bonus)
    assert found.safe == safe


@pytest.mark.parametrize(("probability", "safe"), [(0.97, False), (0.98, True)])
@pytest.mark.parametrize(("text", "at", "new"), [("明天点映", 2, "上"), ("她的", 0, "目")])
def test_an_attested_spelling_needs_more_confidence_to_be_safe(text, at, new, probability, safe):
    (found,) = look(text, [wrong(at, **{new: probability})], min_safe=0.95, logit=1.0)
    assert found.safe == safe


def test_names_of_version_1_keep_their_weights_and_unknown_ones_are_refused():
    old = ARRAYS | {"spelling/network": np.array([2.0])}
    (found,) = Reranker(old).rank([read("看店影")], [[wrong(1, 电=0.75)]], [None], reader=None)
    assert found[0][0].confidence == pytest.approx(0.9, abs=1e-4)
    with pytest.raises(InputError, match=r"spelling/network.*no known evidence"):
        Reranker(ARRAYS | pack_weights({"spelling": {"network": 1.0}}))
    with pytest.raises(InputError, match="newer than this release"):
        Reranker(ARRAYS | {"evidence_version": np.array([99])})


def test_the_regression_agrees_with_scikit_learns():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(400, 5)) * [1, 1, 5, 10, 0.1]
    y = (X @ [1, -2, 0.3, 0, 4] + rng.logistic(size=400) > 0).astype(float)
    reference = LogisticRegression(fit_intercept=False, solver="newton-cholesky", tol=1e-10)
    assert logistic_regression(X, y) == pytest.approx(reference.fit(X, y).coef_[0], abs=1e-5)


def test_repeats_count_for_less_in_a_long_document_and_against_a_plain_error():
    def repeats(document, candidate, text="海子明天出发"):
        (found,) = look(text, [candidate], document, repeats=-1.0)
        return round(math.log(1 / found.confidence - 1))

    clauses = [f"{each}海子" for each in "甲乙丙丁戊己庚辛"]
    filler = "".join(random.Random(0).choices("天地玄黄", k=30_000))
    assert repeats(clauses, wrong(0, 孩=0.5)) == 3
    assert repeats([*clauses, filler], wrong(0, 孩=0.5)) == 1
    assert repeats(clauses, wrong(0, 孩=0.995)) == 1
    assert repeats(clauses, Candidate(2, 4, "surplus", {"": 0.5}, 0.5, True), "海子海子来") == 0


@pytest.mark.parametrize(
    ("text", "new", "safe"), [("我們點映", "上", False), ("我們店影", "电", True)]
)
def test_a_word_of_traditional_text_is_never_changed_safely(text, new, safe):
    (found,) = look(text, [wrong(2, **{new: 0.999})], min_safe=0.9, logit=1.0)
    assert found.safe == safe
