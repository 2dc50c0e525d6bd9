import runpy

from tests.commands import ROOT


def test_the_table_of_rules_is_that_of_the_registry():
    script = runpy.run_path(ROOT / "scripts" / "build" / "rule_table.py")
    stale = "docs/rules.md is stale: run python scripts/build/rule_table.py"
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"](), stale
