"""Print a tagger's precision, recall and F1 on each corpus: MODEL [--thorough] CORPUS...

A corpus that has nested entities is tagged with `--nested`, if the model can do that.
"""

import sys

from chinese_nlp_plugin import Tagger
from chinese_nlp_plugin.corpora.formats.tagged_corpora import read_taggings
from chinese_nlp_plugin.corpora.records import Report
from chinese_nlp_plugin.decoding.nesting import outermost
from chinese_nlp_plugin.decoding.partial_labels import certain
from chinese_nlp_plugin.metrics.entities import score

if __name__ == "__main__":
    model, *corpora = (argument for argument in sys.argv[1:] if argument != "--thorough")
    tagger = Tagger.load(model, thorough="--thorough" in sys.argv)
    for corpus in corpora:
        gold = [record.example for record in read_taggings(corpus, Report(), repair=False)]
        names = [certain(tagging.entities) for tagging in gold]
        nested = tagger.can_nest and any(len(outermost(each)) < len(each) for each in names)
        micro = score(gold, list(tagger.tag_many([each.text for each in gold], nested)))["micro"]
        figures = (f"{micro[name]:5.1f}" for name in ("precision", "recall", "f1"))
        print(*figures, f"{len(gold):6} sentences", corpus, flush=True)
