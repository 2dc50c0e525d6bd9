"""The environment that ``scripts/run``, ``scripts/test`` and the recipes make."""

import shutil
import venv

from tests.commands import ROOT, run


def test_the_package_stands_where_fairseq_seeks_a_bare_user_dir(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    package = tmp_path / "chinese_nlp_plugin"
    (package / "tasks").mkdir(parents=True)
    venv.create(tmp_path / ".venv", symlinks=True)
    pip = tmp_path / ".venv/bin/pip"  # An editable install puts no folder into site-packages.
    pip.write_text("#!/bin/sh\n")
    pip.chmod(0o755)
    for version in "12":
        (tmp_path / "setup.py").write_text(version)
        run("bash", "-c", '. "$0"; set_up', tmp_path / "scripts/environment.sh")
        (found,) = tmp_path.glob(".venv/lib/*/site-packages/chinese_nlp_plugin")
        assert found.resolve() == package
        assert [path.name for path in found.iterdir()] == ["tasks"]
