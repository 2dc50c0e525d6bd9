"""Rebuild the two tables of the check ``names``: name_parts.txt and well_known.txt.

    python scripts/build/names.py DATA/lexicons

docs/data.md lays that folder out. jieba's dictionary is read from the installed package.
"""

from __future__ import annotations

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from table_files import write_table

from chinese_nlp_plugin.corpora.formats.lexicons import (
    DIVISIONS,
    PEOPLE,
    PINYIN,
    SURNAMES,
    read_counted_words,
    read_divisions,
)
from chinese_nlp_plugin.proofreading.checks.names import check
from chinese_nlp_plugin.text import lexicon, name_odds
from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.text.near_misses import NearMissIndex, chance_of_typo

# Counts are on the scale of jieba's dictionary. The other lists' are about so many times as large.
PEOPLE_SCALE, PINYIN_SCALE = 8, 2
LEAST_COUNT, LEAST_COUNT_OF_TWO_CHARACTERS = 10, 50
CHINESE_TAGS, FOREIGN_TAG, PLACE_TAG = {"nr", "nrfg"}, "nrt", "ns"


def counts_of(path: Path) -> dict[str, int]:
    return {entry.word: entry.occurrences for entry in read_counted_words(path)}


def by_count(counts: Mapping[str, float]) -> Iterator[str]:
    """Yield lines of a count, rounded to two digits, and the words that have it."""
    words = defaultdict(list)
    for word, count in sorted(counts.items()):
        words[round(float(f"{count:.2g}"))].append(word)
    for count in sorted(words, reverse=True):
        yield " ".join([str(count), *words[count]])


def foreign_characters(names: Mapping[str, str]) -> Counter[str]:
    """Count the characters of foreign names: those that jieba tags, and those like them."""
    tagged = [name for name, tag in names.items() if tag == FOREIGN_TAG and len(name) >= 4]
    typical = {character for character, _ in Counter("".join(tagged)).most_common(150)}
    found: Counter[str] = Counter()
    for name in names:
        if len(name) >= 3 and sum(character in typical for character in name) > len(name) / 2:
            found.update(name)
    return found


def name_parts(lexicons: Path) -> Iterator[str]:
    """Yield how often each surname, and each character of a given or foreign name, stands."""
    names = lexicon.dictionary().tags_of_names
    surnames = Counter(counts_of(lexicons / SURNAMES))
    common_surnames = dict(surnames.most_common(200))
    given: Counter[str] = Counter()
    for name, tag in names.items():
        if tag in CHINESE_TAGS and len(name) == 3 and name[0] in common_surnames:
            given.update(name[1:])
    roles = ("surname", surnames, 1), ("given", given, 3), ("foreign", foreign_characters(names), 4)
    for role, counts, least in roles:
        total = counts.total()
        kept = {part: 1e6 * count / total for part, count in counts.items() if count >= least}
        yield from (f"{role} {line}" for line in by_count(kept))


def well_known(lexicons: Path) -> Iterator[str]:
    """List the well-known names, and with the count 0 the lesser names that are near them."""
    people, typed = counts_of(lexicons / PEOPLE), counts_of(lexicons / PINYIN)
    places = {name for level in DIVISIONS[:3] for name in read_divisions(lexicons / level).values()}
    counts = {name: count / PEOPLE_SCALE for name, count in people.items()}
    dictionary = lexicon.dictionary()
    for word in {*dictionary.counts, *dictionary.tags_of_names}:
        counted = dictionary.counts.get(word, 0)
        count = max(counted, typed.get(word, 0) / PINYIN_SCALE, counts.get(word, 0))
        if count < LEAST_COUNT or not HAN_RUN.fullmatch(word):
            continue
        tag = dictionary.tags_of_names.get(word) if len(word) >= 3 else None
        if word in people or tag == PLACE_TAG or (tag and name_odds.looks_like_a_name(word)):
            counts[word] = count
    famous = {
        name: count
        for name, count in counts.items()
        if count >= (LEAST_COUNT_OF_TWO_CHARACTERS if len(name) == 2 else LEAST_COUNT)
    }
    index = NearMissIndex(famous, chance_of_typo)
    for name in {*people, *places, *(place[:-1] for place in places)}:
        if any(len(miss.word) == len(name) for miss in index.near_misses(name)):
            famous[name] = 0
    return by_count(famous)


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the tables of the check `names`.")
    parser.add_argument("lexicons", type=Path)
    lexicons = parser.parse_args().lexicons
    heading = "A role, a share in millionths, and parts."
    write_table(name_odds, "name_parts.txt", heading, name_parts(lexicons), __file__)
    heading = "A count, and the names that have it."
    write_table(check, "well_known.txt", heading, well_known(lexicons), __file__)


if __name__ == "__main__":
    main()
