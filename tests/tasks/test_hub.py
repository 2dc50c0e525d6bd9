"""fairseq's own Python interface, on model folders and on those of ``export --fairseq``."""

import pytest
from fairseq import hub_utils

import chinese_nlp_plugin
from chinese_nlp_plugin.models.bert_bigru_mha_crf import BertBiGruMhaCrf
from chinese_nlp_plugin.models.transformer_lse import TransformerLSE
from tests.commands import ROOT

STORED = ROOT / "tests" / "fixtures" / "release_1"

TEXTS = ["刘洋去年在上海买冬西。", "", "OK 😀 王芳下午在广州看店影。"]


@pytest.fixture
def hub(cli, tmp_path):
    def load(job, *options):
        chinese_nlp_plugin.register()
        cli("export", STORED / f"{job}-model", "--fairseq", *options, "--out", tmp_path)
        loaded = hub_utils.from_pretrained(str(tmp_path))
        return hub_utils.GeneratorHubInterface(loaded["args"], loaded["task"], loaded["models"])

    return load


def test_translate_corrects(hub):
    corrected = hub("spelling").translate(TEXTS)
    assert corrected[:2] == ["刘洋去年在上海买东西。", ""]
    assert corrected[2].startswith("OK 😀 ") and len(corrected[2]) == len(TEXTS[2])


def test_the_exported_threshold_is_obeyed(hub):
    assert hub("spelling", "--min-confidence=1").translate(TEXTS[0]) == TEXTS[0]


def test_translate_tags(hub):
    assert hub("entities").translate(TEXTS[0]) == "B-PER I-PER O O O B-LOC I-LOC O O O O"


def test_from_pretrained_takes_a_model_folder_or_checkpoints(cli, tmp_path):
    chinese_nlp_plugin.register()
    cli("export", STORED / "spelling-model", "--fairseq", "--out", tmp_path)
    for folder in map(str, (STORED / "spelling-model", tmp_path)):
        assert TransformerLSE.from_pretrained(folder).translate(TEXTS[0]).endswith("买东西。")
        strict = TransformerLSE.from_pretrained(folder, min_confidence=1)
        assert strict.translate(TEXTS[0]) == TEXTS[0]


def test_from_pretrained_takes_the_name_of_a_shipped_model():
    chinese_nlp_plugin.register()
    tags = BertBiGruMhaCrf.from_pretrained("entities-small").translate("他在上海。")
    assert tags == "O O B-LOC I-LOC O"
    with pytest.raises(chinese_nlp_plugin.InputError, match="one for spelling is needed"):
        TransformerLSE.from_pretrained("entities-small")
