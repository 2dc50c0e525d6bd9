import sys

from tests.commands import ROOT, run


def measure(*arguments):
    return run(sys.executable, ROOT / "scripts/measure/documents.py", *arguments)


def test_a_split_is_checked_sampled_and_scored(tmp_path):
    for folder, days in ("one", (30, 31, 32)), ("other", (30,)):
        (tmp_path / folder).mkdir()
        text = "".join(f"合同签于2023年2月{day}日。\n\n" for day in days)
        (tmp_path / folder / "a.md").write_text(text, encoding="utf-8")
    (tmp_path / "sources.tsv").write_text("folder\tsplit\none\ttune\nother\ttest\n")
    findings, sample = tmp_path / "findings.jsonl", tmp_path / "sample.tsv"
    found = measure("find", tmp_path, "--split", "tune", "--checks", "numbers", "--no-cache")
    rows = [line for line in found.splitlines(keepends=True) if line.startswith("{")]
    findings.write_text("".join(rows), encoding="utf-8")

    header, first, second = measure("sample", findings, "--size", 2).splitlines()
    assert "合同签于2023年⟦2月3" in first and "\tone/a.md:" in first
    sample.write_text(f"{header}\n1{first}\n0{second}\n", encoding="utf-8")
    table = measure("score", findings, sample)
    assert "| `numbers/impossible-date` | suspect | 3 | 2 | 1 |" in table
    assert "| suspect | 3 | | 50.0% |" in table
