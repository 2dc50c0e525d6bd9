"""Commands on a plain install, which has none of the extras."""

import sys

from tests import toy
from tests.commands import run

# Runs each of its arguments as a command, and prints the statuses.
WITHOUT_EXTRAS = """
import shlex, sys
from chinese_nlp_plugin.cli import main
sys.modules.update(dict.fromkeys([*main._EXTRAS, "pypinyin"]))
sys.stderr = sys.stdout
import chinese_nlp_plugin.servers.http.web, chinese_nlp_plugin.servers.lsp.server
for command in sys.argv[1:]:
    print("status", main.main(shlex.split(command)), flush=True)
"""


def test_inference_runs_and_the_rest_names_its_extra(wild_corrector, wild_tagger, tmp_path):
    text = toy.write(tmp_path / "a.md", "李明在上海")
    corrector = f"{text} --model {wild_corrector} --no-protect-names"
    working = [
        f"correct {corrector}",
        f"proofread {corrector} --checks spelling --min-confidence 1",
        f"tag {tmp_path} --model {wild_tagger}",
    ]
    refused = {
        f"correct {corrector} --runtime torch": "fairseq",
        f"average {tmp_path} --out {tmp_path}/a.pt": "fairseq",
        f"export {wild_tagger} --fairseq --out {tmp_path}/out": "fairseq",
        f"probe {text} --out {tmp_path}/out": "analysis",
    }
    output = run(sys.executable, "-c", WITHOUT_EXTRAS, *working, *refused)
    *answers, refusals = output.split("status 0\n")
    assert len(answers) == len(working), output
    lines = refusals.splitlines()
    assert lines[1::2] == ["status 2"] * len(refused), refusals
    for line, extra in zip(lines[::2], refused.values(), strict=True):
        assert f'pip install ".[{extra}]"' in line
