import pytest

from chinese_nlp_plugin.runtimes.torch.folder import torch_payload
from chinese_nlp_plugin.storage import model_folder
from chinese_nlp_plugin.storage.model_folder import RERANKER, open_folder
from tests import toy


@pytest.mark.parametrize("form", ["--half", "--onnx"])
def test_the_reranker_travels_with_its_model(cli, wild_tagger, tmp_path, form):
    network, source, out = toy.lse(), tmp_path / "source", tmp_path / "out"
    payload = torch_payload(network) | {RERANKER: b"as it was"}
    model_folder.write_folder(source, model_folder.folder_files(network.spec, "torch", payload, ""))
    cli("export", source, form, "--names", wild_tagger, "--out", out)
    assert open_folder(out).read(RERANKER) == b"as it was"


@pytest.mark.parametrize("form", ["--half", "--onnx"])
def test_an_edited_card_is_kept_and_a_made_up_one_is_replaced(cli, wild_tagger, tmp_path, form):
    cardless, out = toy.save(toy.tagger(), tmp_path / "cardless"), tmp_path / "out"
    (cardless / "README.md").unlink()
    cli("export", cardless, form, "--out", out)
    assert "LOC, PER" in (out / "README.md").read_text()
    assert not cli("export", wild_tagger, form, "--out", out).err
    assert (out / "README.md").read_text() == "# A toy\n"

    toy.write(out / "README.md", "我的说明\r\n", "gbk")
    assert "kept" in cli("export", wild_tagger, form, "--out", out).err
    assert (out / "README.md").read_bytes() == "我的说明\r\n".encode("gbk")


def test_a_fairseq_folder_decodes_with_the_threshold_that_it_was_given(
    cli, wild_corrector, tmp_path
):
    from fairseq import checkpoint_utils

    def threshold(*flags, **overrides):
        cli("export", wild_corrector, "--fairseq", *flags, "--out", tmp_path)
        path = str(tmp_path / "model.pt")
        _, _, task = checkpoint_utils.load_model_ensemble_and_task([path], overrides)
        return task.cfg.min_confidence

    assert threshold() is None
    assert threshold("--min-confidence=0.9") == 0.9
    assert threshold("--min-confidence=0.9", min_confidence=0.2) == 0.2
