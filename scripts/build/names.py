"""Rebuild the three tables of the check ``names``, in chinese_nlp_plugin/proofreading/.

    python scripts/build_names.py LEXICONS

LEXICONS is a folder with the files below. docs/checks.md names their makers and licences. jieba's
dictionary is read from the installed package.
"""

from __future__ import annotations

import argparse
import csv
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from chinese_nlp_plugin.proofreading.checks.names import near_misses
from chinese_nlp_plugin.text import name_odds
from chinese_nlp_plugin.text.characters import HAN_RUN, in_gb2312

PEOPLE = "thuocl/THUOCL_lishimingren.txt"
PINYIN = "rime_pinyin_simp/pinyin_simp.dict.yaml"
SURNAMES = "names/surnames.tsv"
DIVISIONS = "divisions/provinces.csv", "divisions/cities.csv", "divisions/areas.csv"

# Counts are on the scale of jieba's dictionary. The other lists' are about so many times as large.
PEOPLE_SCALE, PINYIN_SCALE = 8, 2
LEAST_COUNT, LEAST_COUNT_OF_TWO_CHARACTERS = 10, 50
CHINESE_TAGS, FOREIGN_TAG, PLACE_TAG = {"nr", "nrfg"}, "nrt", "ns"


def rows(path: Path) -> list[list[str]]:
    """The rows of a file that hold a Chinese word first and a count last."""
    lines = map(str.split, path.read_text(encoding="utf-8-sig").splitlines())
    return [row for row in lines if row and HAN_RUN.fullmatch(row[0]) and row[-1].isdigit()]


def counts_of(path: Path) -> dict[str, int]:
    return {row[0]: int(row[-1]) for row in rows(path)}


def write(name: str, heading: str, lines: Iterable[str]) -> None:
    heading = f"# {heading} Built by scripts/build_names.py; docs/checks.md credits the sources."
    text = "\n".join([heading, *lines]) + "\n"
    Path(near_misses.__file__).with_name(name).write_text(text, encoding="utf-8")


def by_count(counts: Mapping[str, float]) -> Iterator[str]:
    """Lines of a count, rounded to two digits, and the words that have it."""
    words = defaultdict(list)
    for word, count in sorted(counts.items()):
        words[round(float(f"{count:.2g}"))].append(word)
    for count in sorted(words, reverse=True):
        yield " ".join([str(count), *words[count]])


def syllables(lexicons: Path) -> Iterator[str]:
    """Each syllable and its characters, commonest first, less those that seldom have it."""
    weights: dict[str, dict[str, int]] = defaultdict(dict)
    for word, *spelling, weight in rows(lexicons / PINYIN):
        if len(word) == 1 and in_gb2312(word):
            weights[word][spelling[0]] = int(weight)
    characters: dict[str, Counter[str]] = defaultdict(Counter)
    for character, readings in sorted(weights.items()):
        for syllable, share in readings.items():
            if share >= 0.02 * sum(readings.values()):
                characters[syllable][character] = share
    for syllable in sorted(characters):
        commonest_first = (character for character, _ in characters[syllable].most_common())
        yield f"{syllable} {''.join(commonest_first)}"


def foreign_characters(names: Mapping[str, str]) -> Counter[str]:
    """jieba tags only some foreign names as such. Others are known by sharing their characters."""
    tagged = [name for name, tag in names.items() if tag == FOREIGN_TAG and len(name) >= 4]
    typical = {character for character, _ in Counter("".join(tagged)).most_common(150)}
    found: Counter[str] = Counter()
    for name in names:
        if len(name) >= 3 and sum(character in typical for character in name) > len(name) / 2:
            found.update(name)
    return found


def name_parts(lexicons: Path) -> Iterator[str]:
    """How often each surname, and each character of a given or a foreign name, stands."""
    names = name_odds.dictionary().tags_of_names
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


def divisions(lexicons: Path) -> Iterator[str]:
    for name in DIVISIONS:
        with open(lexicons / name, encoding="utf-8", newline="") as file:
            yield from (row["name"] for row in csv.DictReader(file))


def well_known(lexicons: Path) -> Iterator[str]:
    """The well-known names, and with the count 0 the lesser names that are near one of them."""
    people, typed = counts_of(lexicons / PEOPLE), counts_of(lexicons / PINYIN)
    places = set(divisions(lexicons))
    counts = {name: count / PEOPLE_SCALE for name, count in people.items()}
    dictionary = name_odds.dictionary()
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
    index = near_misses.NameIndex(famous)
    for name in {*people, *places, *(place[:-1] for place in places)}:
        if any(len(miss.name) == len(name) for miss in index.near_misses(name)):
            famous[name] = 0
    return by_count(famous)


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the tables of the check `names`.")
    parser.add_argument("lexicons", type=Path)
    lexicons = parser.parse_args().lexicons
    write("syllables.txt", "A syllable, and its characters.", syllables(lexicons))
    write("name_parts.txt", "A role, a share in millionths, and parts.", name_parts(lexicons))
    write("well_known.txt", "A count, and the names that have it.", well_known(lexicons))


if __name__ == "__main__":
    main()
