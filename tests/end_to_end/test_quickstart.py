"""examples/quickstart.sh, on its own sample but with very few updates."""

import re

from chinese_nlp_plugin.corpora.formats.spelling_corpora import read_pairs
from chinese_nlp_plugin.corpora.formats.tagged_corpora import read_taggings
from chinese_nlp_plugin.corpora.records import Report
from tests.commands import ROOT, run

SAMPLE = ROOT / "examples" / "sample" / "quickstart"


def test_it_prints_each_command_and_scores_every_test_sentence(quick_path, tmp_path):
    variables = {"UPDATES": 2, "HF_HUB_OFFLINE": 1}
    script, out = ROOT / "examples" / "quickstart.sh", tmp_path / "first run"
    output = run("bash", script, out, PATH=quick_path, **variables)

    commands = re.findall(r"(?m)^\$ (fairseq-\w+|chinese-nlp \w+)", output)
    steps = ["fairseq-train", "chinese-nlp average", "fairseq-interactive", "chinese-nlp score"]
    assert commands == ["chinese-nlp prepare", *steps] * 2
    assert re.findall(r"(?m)^(\d+) sentences;", output) == ["60", "44"]
    assert re.findall(r"(?m)^The (\w+): F1 \d+\.\d\d ", output) == ["corrector", "tagger"]


def test_no_sentence_of_the_sample_is_in_two_splits():
    def examples(read, pattern):
        paths = sorted(SAMPLE.glob(pattern))
        return [record.example for path in paths for record in read(str(path), Report())]

    sentences = (SAMPLE / "spelling.train.txt").read_text(encoding="utf-8").splitlines()
    sentences += [pair.corrected for pair in examples(read_pairs, "spelling.*.tsv")]
    assert len(set(sentences)) == len(sentences) == 321 + 40 + 60
    sentences = [tagging.text for tagging in examples(read_taggings, "entities.*.txt")]
    assert len(set(sentences)) == len(sentences) == 179 + 26 + 44
