"""Print the lines in which a tagger is unsure of a name: entities_doubtful.py MODEL < TEXT

A student reads thirty times as fast as its teacher, and these lines hold its mistakes three times
as densely as other prose does. So they are the ones worth the teacher's time.
"""

import sys

from chinese_nlp_plugin import Tagger

SURE = 0.7


def main(model: str) -> None:
    lines = dict.fromkeys(line.decode().strip() for line in sys.stdin.buffer)
    for tagging in Tagger.load(model).tag_many(lines):
        if any(entity.confidence < SURE for entity in tagging.entities):
            print(tagging.text)


if __name__ == "__main__":
    main(*sys.argv[1:])
