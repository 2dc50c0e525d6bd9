"""The shipped models on their real base, which is downloaded if it is not cached."""

from pathlib import Path

import pytest
from transformers import BertForMaskedLM, BertTokenizer

from chinese_nlp_plugin import Corrector, Tagger
from chinese_nlp_plugin.storage import model_folder
from chinese_nlp_plugin.storage.base_files import DEFAULT_BASE, BaseFiles


@pytest.mark.parametrize(
    ("name", "job"),
    [("spelling", "spelling"), ("entities", "entities"), ("entities-small", "entities")],
)
def test_it_is_small_and_has_a_card(name, job):
    folder = model_folder.open_folder(name, job)
    assert sum(path.stat().st_size for path in Path(folder.path).iterdir()) < 25_000_000
    assert "## Known weaknesses" in folder.card()


def test_the_corrector_corrects_either_script_and_leaves_good_text():
    expected = {
        "我们因该早点出发。": "我们应该早点出发。",
        "我們因該早點出發。": "我們應該早點出發。",
        "请于 3 月前联系 Li@example.com 😀": "请于 3 月前联系 Li@example.com 😀",
    }
    results = Corrector.load().correct_many(expected)
    assert {result.text: result.corrected for result in results} == expected


def test_a_rare_twin_of_a_character_is_mended_but_not_in_a_name():
    expected = {
        "有关部门髙度重视这次检査。": "有关部门高度重视这次检查。",
        "教师陈小妺为小朋友上课。": "教师陈小妺为小朋友上课。",
    }
    results = Corrector.load().correct_many(expected)
    assert {result.text: result.corrected for result in results} == expected


@pytest.mark.parametrize("name", ["entities", "entities-small"])
def test_the_tagger_finds_each_type(name):
    entities = Tagger.load(name).tag("李明从上海来到清华大学读书。").entities
    assert [(e.text, e.label) for e in entities] == [
        ("李明", "PER"),
        ("上海", "LOC"),
        ("清华大学", "ORG"),
    ]


def test_the_corrector_clears_a_floor_and_answers_the_same_in_a_batch():
    """The sentences are model-labelled. Each has one typo, of any kind."""
    rows = (Path(__file__).parent / "fixtures/typos.tsv").read_text(encoding="utf-8").splitlines()
    wrong, right = zip(*map(str.split, rows), strict=True)
    corrector = Corrector.load(checks="spelling,slips")
    results = list(corrector.correct_many(wrong))
    assert sum(result.corrected == text for result, text in zip(results, right, strict=True)) >= 19
    assert results == [corrector.correct(text) for text in wrong]
    assert not any(result.edits for result in corrector.correct_many(right))


def test_the_base_as_a_corrector_makes_the_edits_that_it_makes_in_transformers():
    texts = ["在四轮的较良中，黑马连续获胜。", "大家感觉，想比于价格，质量更重要。"]
    corrector = Corrector.load(DEFAULT_BASE, min_confidence=0.8, protect_names=False)
    folder = BaseFiles(DEFAULT_BASE).weights_path.parent
    tokenizer, bert = BertTokenizer.from_pretrained(folder), BertForMaskedLM.from_pretrained(folder)
    for text in texts:
        logits = bert(**tokenizer(text, return_tensors="pt")).logits[0, 1:-1]
        probabilities, ids = logits.softmax(dim=-1).max(dim=-1)
        written = tokenizer.convert_ids_to_tokens(ids.tolist())
        (at,) = (at for at, new in enumerate(written) if new != text[at] and new.isalpha())
        (edit,) = corrector.correct(text).edits
        assert (edit.start, edit.replacement) == (at, written[at])
        assert edit.confidence == pytest.approx(probabilities[at].item(), abs=0.05)


@pytest.mark.parametrize("options", [{}, {"thorough": True}, {"model": "entities-small"}], ids=repr)
def test_the_tagger_gives_the_parties_of_a_judgment_whole(options):
    names = ["赵某某", "孙某3", "成都某运输有限公司", "绵阳市涪城区人民法院"]
    text = "原告{}与被告{}、第三人{}合同纠纷一案，{}作出（2020）川0703民初88号判决。".format(*names)
    assert [entity.text for entity in Tagger.load(**options).tag(text).entities] == names
