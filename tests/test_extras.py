"""Without an extra, Python calls that need it say how to install it."""

import sys

import pytest
import torch

import chinese_nlp_plugin
from chinese_nlp_plugin import Corrector, InputError, Tagger
from chinese_nlp_plugin.errors import require
from chinese_nlp_plugin.storage.base_files import BaseFiles

ADVICE = r'pip install "\.\[fairseq\]"'


@pytest.fixture
def without(monkeypatch):
    def hide(*modules):
        for module in modules:
            monkeypatch.setitem(sys.modules, module, None)

    return hide


@pytest.mark.parametrize("options", [{"runtime": "torch"}, {"device": "cuda"}])
def test_the_torch_runtime(wild_corrector, wild_tagger, without, options):
    without("torch")
    with pytest.raises(InputError, match=f"needs torch: .*{ADVICE}"):
        Tagger.load(wild_tagger, **options)
    with pytest.raises(InputError, match=ADVICE):
        Corrector.load(wild_corrector, protect_names=False, **options)


def test_registering(without):
    without("fairseq")
    with pytest.raises(InputError, match=f"needs fairseq: .*{ADVICE}$"):
        chinese_nlp_plugin.register()


def test_one_who_has_a_fairseq_is_told_how_to_keep_it(without):
    without("torchcrf")
    with pytest.raises(InputError, match="pip install pytorch-crf to keep your own fairseq"):
        chinese_nlp_plugin.register()


def test_a_python_that_fairseq_does_not_run_on(without, monkeypatch):
    without("fairseq")
    with monkeypatch.context() as patch, pytest.raises(InputError, match=r"Python 3\.10 to 3\.13"):
        patch.setattr(sys, "version_info", (3, 14, 0))
        chinese_nlp_plugin.register()


def test_a_module_that_is_there_but_broken_gives_its_cause(tmp_path, monkeypatch):
    (tmp_path / "half_installed.py").write_text("import its_missing_part")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(InputError, match="No module named 'its_missing_part'"):
        require("half_installed", extra="fairseq")


def test_a_base_that_only_torch_reads_is_not_called_damaged(tmp_path, without):
    torch.save({}, tmp_path / "pytorch_model.bin")
    without("torch")
    with pytest.raises(InputError, match=rf"bin: not a model\.safetensors.*{ADVICE}"):
        BaseFiles(str(tmp_path)).check("")
