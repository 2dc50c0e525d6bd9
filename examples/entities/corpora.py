"""Bring the public corpora to one convention, and make up names and headings: DATA OUT"""

import random
import sys
from pathlib import Path

from chinese_nlp_plugin.corpora.formats.tagged_corpora import write_taggings
from chinese_nlp_plugin.corpora.preparation.public_entities import convert_corpora
from chinese_nlp_plugin.corpora.synthesis.judgments import make_heading
from chinese_nlp_plugin.corpora.synthesis.name_maker import NameMaker

if __name__ == "__main__":
    data, out = map(Path, sys.argv[1:])
    sentences = convert_corpora(data / "entities", out)
    maker, count = NameMaker(data / "lexicons", sentences, random.Random(1)), len(sentences)
    write_taggings(out / "headings.jsonl", [make_heading(maker) for _ in range(count // 5)])
    write_taggings(out / "names.jsonl", maker.make(count))
