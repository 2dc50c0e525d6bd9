"""The report of spelling_warm_start.sh."""

import sys
from pathlib import Path

import pages
from differences import in_score
from runs import Table

PARTS = {"no-bias": "The Gaussian bias", "no-decoder": "The decoder", "no-prior": "The prior"}

if __name__ == "__main__":
    out = Path(sys.argv[1])
    table = Table("spelling", out / "spelling", "sighan15", "whole", *PARTS)
    claims = ((f"{PARTS[name]} raises F1", +1, in_score(table, "whole", name)) for name in PARTS)
    blocks = "## SIGHAN15", pages.scores(table), pages.verdicts(claims)
    pages.write(out, blocks, pages.against_baseline({"SIGHAN15": table}))
