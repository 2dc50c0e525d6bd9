"""fairseq's own Python interface, on folders from ``export --fairseq``."""

import pytest
from fairseq import hub_utils

import chinese_nlp_plugin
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
