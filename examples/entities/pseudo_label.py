"""Let a tagger label prose, for another to learn from: pseudo_label.py MODEL HELD_OUT OUT < TEXT

HELD_OUT is a text file of sentences that must not be trained on.
"""

import sys

from chinese_nlp_plugin import Tagger
from chinese_nlp_plugin.corpora.distillation import pseudo_labelled
from chinese_nlp_plugin.corpora.formats.tagged_corpora import write_taggings
from chinese_nlp_plugin.corpora.preparation.holdout import HeldOut
from chinese_nlp_plugin.files import read_lines

if __name__ == "__main__":
    model, held_out_file, out = sys.argv[1:]
    held_out = HeldOut((line.text for line in read_lines(held_out_file)), by_parts=True)
    texts = (line.decode().strip() for line in sys.stdin.buffer)
    write_taggings(out, pseudo_labelled(Tagger.load(model), texts, held_out))
