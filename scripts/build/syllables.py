"""Rebuild chinese_nlp_plugin/text/syllables.txt from Rime's pinyin dictionary.

    python scripts/build/syllables.py DATA/lexicons

Rerankers are fitted on this table: other rows move the confidences of every stored one.
"""

from __future__ import annotations

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from table_files import write_table

from chinese_nlp_plugin.corpora.formats.lexicons import PINYIN, read_counted_words
from chinese_nlp_plugin.text import sounds
from chinese_nlp_plugin.text.characters import in_gb2312


def syllables(lexicons: Path) -> Iterator[str]:
    """Yield each syllable with the characters that often have it, the commonest first."""
    weights: dict[str, dict[str, int]] = defaultdict(dict)
    for word, spelling, weight in read_counted_words(lexicons / PINYIN):
        if len(word) == 1 and in_gb2312(word):
            weights[word][spelling[0]] = weight
    characters: dict[str, Counter[str]] = defaultdict(Counter)
    for character, readings in sorted(weights.items()):
        for syllable, share in readings.items():
            if share >= 0.02 * sum(readings.values()):
                characters[syllable][character] = share
    for syllable in sorted(characters):
        commonest_first = (character for character, _ in characters[syllable].most_common())
        yield f"{syllable} {''.join(commonest_first)}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the table of syllables.")
    parser.add_argument("lexicons", type=Path)
    lines = syllables(parser.parse_args().lexicons)
    write_table(sounds, "syllables.txt", "A syllable, and its characters.", lines, __file__)


if __name__ == "__main__":
    main()
