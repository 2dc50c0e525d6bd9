"""The lines that the README and docs/training.md tell a fairseq user to type."""

import re

from tests import toy
from tests.commands import ROOT, TINY_LSE, hypotheses, run


def code_block(page, containing):
    blocks = re.findall(r"(?ms)^```\w+\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"))
    return next(block for block in blocks if containing in block)


def training_lines(page):
    lines = code_block(page, "fairseq-train").splitlines()
    return [line for line in lines if line and not line.startswith(("#", "pip "))]


def test_the_readme_trains_averages_and_decodes_both_models(quick_path, tmp_path):
    script = "\n".join(training_lines("README.md")).replace("runs/", f"{tmp_path}/runs/")
    output = run("bash", "-eo", "pipefail", "-c", script, PATH=quick_path, HF_HUB_OFFLINE=1)
    corrected, tags = re.findall(r"(?m)^D-0\t.*\t(.*)$", output)
    # So short a run ends differently on each kind of CPU, so no single answer is certain.
    assert len(corrected) == len("请把这个问题告诉医生。") and corrected.startswith("请把")
    assert len(tags.split()) == len("李白离开了北京。") and "B-" in tags
    corrector_f1, tagger_f1 = map(float, re.findall(r"(?m)^(\S+) at update", output)[::5])
    assert corrector_f1 > 25 and tagger_f1 > 40  # On one CPU they were 51 and 72.


def test_the_chinese_readme_has_the_same_lines():
    assert training_lines("README.zh.md") == training_lines("README.md")


def test_another_formula_for_the_bias_trains_and_decodes_but_is_not_exported(
    cli, quick_path, tmp_path
):
    toy.write(tmp_path / "my_bias/__init__.py", code_block("docs/training.md", "def formula"))
    pairs = toy.write(tmp_path / "pairs.tsv", toy.tsv(toy.pairs(30)))
    cli("prepare", "spelling", "--train", pairs, "--out", tmp_path / "data")
    common = tmp_path / "data", "--user-dir", tmp_path / "my_bias"

    def first_loss(arch):
        flags = "--arch", arch, *TINY_LSE, "--max-update=1", "--save-dir", tmp_path / arch
        log = run("fairseq-train", *common, *flags, "--log-format=simple", PATH=quick_path)
        return re.search(r"\| train \| .*?loss (\S+)", log)[1]

    assert first_loss("transformer_laplace") != first_loss("transformer_lse")
    checkpoint = tmp_path / "transformer_laplace" / "checkpoint_last.pt"
    output = run("fairseq-interactive", *common, "--path", checkpoint, stdin="学", PATH=quick_path)
    assert len(hypotheses(output)) == 1
    refusal = cli("export", checkpoint, "--out", tmp_path / "model", status=2).err
    assert "transformer_laplace, is not one of this plugin's" in refusal
