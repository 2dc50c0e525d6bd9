"""Print the lines in which a tagger is unsure of a name: doubted.py MODEL < TEXT"""

import sys

from chinese_nlp_plugin import Tagger
from chinese_nlp_plugin.corpora.distillation import doubted

if __name__ == "__main__":
    (model,) = sys.argv[1:]
    texts = (line.decode().strip() for line in sys.stdin.buffer)
    sys.stdout.buffer.writelines(
        f"{text}\n".encode() for text in doubted(Tagger.load(model), texts)
    )
