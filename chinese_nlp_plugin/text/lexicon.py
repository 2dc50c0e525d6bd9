"""jieba's dictionary: words, their counts and parts of speech. It needs no model folder."""

from __future__ import annotations

import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from chinese_nlp_plugin.text.segmenting import Segmentation, likeliest_words

if TYPE_CHECKING:
    from jieba import Tokenizer

WORDS_COUNTED = 6e7  # The sum of the counts in the dictionary.
LONGEST_WORD = 8

_LEAST_COUNT_OF_A_NAME = 5  # Among its rarer names, the dictionary has many misspelt famous ones.


class Lexicon(NamedTuple):
    """The count of each word, the tags of people and places, and those of all but nouns."""

    counts: dict[str, int]
    tags_of_names: dict[str, str]
    tags_of_non_nouns: dict[str, str]


@cache
def dictionary() -> Lexicon:
    """Read the dictionary from its file, in a fraction of the time that jieba takes to start."""
    jieba = find_spec("jieba")
    assert jieba is not None and jieba.origin is not None
    path = Path(jieba.origin).with_name("dict.txt")
    found = Lexicon({}, {}, {})
    with path.open(encoding="utf-8") as lines:
        for word, count, tag in map(str.split, lines):
            is_name = tag.startswith(("nr", "ns"))
            if not is_name or len(word) < 3 or int(count) >= _LEAST_COUNT_OF_A_NAME:
                found.counts[word] = int(count)
            if is_name:
                found.tags_of_names[word] = sys.intern(tag)
            elif tag[0] != "n":
                found.tags_of_non_nouns[word] = sys.intern(tag)
    return found


def segment(text: str) -> Segmentation:
    """Cut a short Simplified text into its likeliest words and single characters."""
    return likeliest_words(text, dictionary().counts.get, WORDS_COUNTED, LONGEST_WORD, unseen=1)


def new_tokenizer() -> Tokenizer:
    """Start jieba's tokenizer, without the log and the shared cache of its own start."""
    from jieba import Tokenizer  # It is slow to import, and correcting does without it.

    tokenizer = Tokenizer()
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    return tokenizer
