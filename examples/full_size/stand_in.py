"""Make a corpus like Wang271K from clean text: stand_in.py PREPARED-PAIRS TEXT OUT.jsonl

Like Wang271K it is made once, so a GPU never waits for it, and every model sees the same errors.
"""

import json
import os
import sys
from dataclasses import asdict

from chinese_nlp_plugin.corpora.preparation.prepared import PreparedData
from chinese_nlp_plugin.corpora.synthesis.epochs import EpochMix
from chinese_nlp_plugin.files import read_lines, replacing_file
from chinese_nlp_plugin.storage.model_folder import SPELLING
from chinese_nlp_plugin.text.differences import Pair

ERROR_RATE = 0.035  # For each Han character, as in our sample of Wang271K.
SENTENCES_FOR_A_WORKER = 10_000  # Fewer would not repay its start.

if __name__ == "__main__":
    real, text, out = sys.argv[1:]
    clean = [Pair(line.text, line.text) for line in read_lines(text)]
    mix = EpochMix(
        PreparedData(real, SPELLING).pairs("train"),  # Only for their confusions.
        clean,
        real_per_epoch=0,
        clean_per_epoch=None,
        error_rate=ERROR_RATE,
        real_error_rate=0,
        clean_share=0,
        seed=1,
        workers=min(os.cpu_count() or 1, len(clean) // SENTENCES_FOR_A_WORKER),
    )
    with replacing_file(out) as file:
        for pair in mix(epoch=1):
            file.write(f"{json.dumps(asdict(pair), ensure_ascii=False)}\n".encode())
