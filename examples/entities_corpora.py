"""Bring the public entity corpora to one convention: entities_corpora.py DATA OUT"""

import sys
from pathlib import Path

from chinese_nlp_plugin.corpora.preparation.public_entities import convert_corpora

if __name__ == "__main__":
    data, out = map(Path, sys.argv[1:])
    for name, (kept, held_out) in convert_corpora(data / "entities", out).items():
        print(f"{name}: {kept:,} sentences; {held_out:,} held out")
