"""What was stored with release 3 keeps working: a project's config and its baseline."""

import shutil
from pathlib import Path

from tests.releases import FIXTURES


def test_a_config_and_its_baseline_hold_whole(cli, wild_corrector, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FIXTURES / "release_3" / "project", tmp_path / "project"))
    Path("chinese-nlp.toml").rename(".chinese-nlp.toml")
    command = "proofread", ".", "--model", wild_corrector, "--no-protect-names"
    stored = Path("known.json").read_bytes()
    assert cli(*command).err.startswith("Nothing new in 2 files. The baseline accepts 6 findings.")
    listed = cli(*command, "--baseline=", status=1).out
    assert "本书用“网络”。" in listed
    assert listed.count("suspect]") == 3
    cli(*command, "--update-baseline")
    assert Path("known.json").read_bytes() == stored
