"""Print the sentences of a corpus, one on each line: corpus_text.py spelling|entities FILE"""

import sys

from chinese_nlp_plugin.corpora.formats.spelling_corpora import read_pairs
from chinese_nlp_plugin.corpora.formats.tagged_corpora import read_taggings
from chinese_nlp_plugin.corpora.records import Report

if __name__ == "__main__":
    job, path = sys.argv[1:]
    read = read_pairs if job == "spelling" else read_taggings
    sys.stdout.buffer.writelines(f"{r.example.text}\n".encode() for r in read(path, Report()))
