"""Let a tagger label prose, for another to learn from: entities_taught.py MODEL HELD_OUT OUT < TEXT

HELD_OUT is a text file of sentences that must not be trained on. Where the teacher is unsure of a
name, the span gets a partial label, so the student is not pushed either way.
"""

import sys
from dataclasses import replace
from pathlib import Path

from entities_corpora import HeldOut, write

from chinese_nlp_plugin import Tagger
from chinese_nlp_plugin.decoding.nesting import families
from chinese_nlp_plugin.decoding.partial_labels import UNKNOWN
from chinese_nlp_plugin.results import Entity, Tagging

SURE = 0.7


def as_lesson(tagging: Tagging, nested: bool) -> Tagging:
    entities: list[Entity] = []
    for outer, inside in families(tagging.entities):
        unknown = replace(outer, label=UNKNOWN)
        if outer.confidence < SURE:
            entities.append(unknown)
        else:
            entities += [outer, *inside] if nested else [outer, unknown]
    return Tagging(tagging.text, tuple(entities))


def main(model: str, held_out_file: str, out: str) -> None:
    held_out = HeldOut(Path(held_out_file).read_text(encoding="utf-8").splitlines())
    lines = (line.decode().strip() for line in sys.stdin.buffer)
    teacher = Tagger.load(model)
    texts = (line for line in lines if line and line not in held_out)
    taggings = teacher.tag_many(texts, nested=teacher.can_nest)
    unfinished = Path(f"{out}.part")
    write(unfinished, (as_lesson(tagging, teacher.can_nest) for tagging in taggings))
    unfinished.replace(out)


if __name__ == "__main__":
    main(*sys.argv[1:])
