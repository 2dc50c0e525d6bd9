"""Make up names for `fairseq-train --names`: entities_names.py LEXICONS CORPORA OUT

CORPORA is the folder from entities_corpora.py.
"""

import random
import sys
from pathlib import Path

from chinese_nlp_plugin.corpora.formats.tagged_corpora import read_taggings, write_taggings
from chinese_nlp_plugin.corpora.records import Report
from chinese_nlp_plugin.corpora.synthesis.name_maker import NameMaker

if __name__ == "__main__":
    lexicons, corpora, out = map(Path, sys.argv[1:])
    files = sorted(corpora.glob("train/*.jsonl"))
    sentences = [record.example for file in files for record in read_taggings(file, Report())]
    write_taggings(out, NameMaker(lexicons, sentences, random.Random(1)).make(len(sentences) // 2))
