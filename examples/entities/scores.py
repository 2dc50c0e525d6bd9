"""Score a tagger on several corpora: entities_scores.py MODEL CORPUS...

It prints what `chinese-nlp tag` and `chinese-nlp score entities` would give, a row for each corpus.
A corpus that has nested entities is tagged with `--nested`, if the model can do that.
"""

import sys
from pathlib import Path

from chinese_nlp_plugin import Tagger
from chinese_nlp_plugin.corpora.formats.tagged_corpora import read_taggings
from chinese_nlp_plugin.corpora.records import Report
from chinese_nlp_plugin.decoding.nesting import outermost
from chinese_nlp_plugin.decoding.partial_labels import certain
from chinese_nlp_plugin.metrics.entities import score


def main(model: str, *corpora: str) -> None:
    tagger = Tagger.load(model)
    print(f"{'':<28}{'sentences':>10}{'precision':>10}{'recall':>10}{'F1':>10}")
    for corpus in corpora:
        gold = [record.example for record in read_taggings(corpus, Report(), repair=False)]
        names = [certain(tagging.entities) for tagging in gold]
        nested = tagger.can_nest and any(len(outermost(each)) < len(each) for each in names)
        predicted = list(tagger.tag_many([tagging.text for tagging in gold], nested))
        micro = score(gold, predicted)["micro"]
        figures = "".join(f"{micro[name]:>10.1f}" for name in ("precision", "recall", "f1"))
        print(f"{Path(corpus).name:<28}{len(gold):>10}{figures}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
