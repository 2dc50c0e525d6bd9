"""Let a tagger label prose for another to learn from: TEACHER HELD_OUT OUT [STUDENT] < TEXT

No sentence of the file HELD_OUT is labelled. With a STUDENT, only the lines that it doubts are.
"""

import sys
from collections.abc import Iterable

from chinese_nlp_plugin import Tagger
from chinese_nlp_plugin.corpora.distillation import doubted, pseudo_labelled
from chinese_nlp_plugin.corpora.formats.tagged_corpora import write_taggings
from chinese_nlp_plugin.corpora.preparation.holdout import HeldOut
from chinese_nlp_plugin.files import read_lines

if __name__ == "__main__":
    teacher, held_out_file, out, *student = sys.argv[1:]
    held_out = HeldOut((line.text for line in read_lines(held_out_file)), by_overlap=True)
    texts: Iterable[str] = (line.decode().strip() for line in sys.stdin.buffer)
    texts = doubted(Tagger.load(student[0]), texts) if student else texts
    write_taggings(out, pseudo_labelled(Tagger.load(teacher, thorough=True), texts, held_out))
