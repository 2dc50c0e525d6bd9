"""Give a corrector the reranker and the thresholds of the model that it was trained on from.

The weights were fitted for that model, so they suit one that has not moved far from it.
"""

import argparse
from dataclasses import replace

from chinese_nlp_plugin.storage.model_folder import (
    RERANKER,
    SPELLING,
    WEIGHTS,
    folder_files,
    open_folder,
    write_folder,
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("origin", help="a model folder, or `spelling`")
    parser.add_argument("model", help="a model folder from `chinese-nlp export`")
    parser.add_argument("--out", required=True)
    args = parser.parse_args()

    origin, model = open_folder(args.origin, SPELLING), open_folder(args.model, SPELLING)
    payload = {WEIGHTS: model.read(WEIGHTS)}
    if RERANKER in origin.checksums:
        payload[RERANKER] = origin.read(RERANKER)
    spec = replace(
        model.spec,
        min_confidence=origin.spec.min_confidence,
        min_suspect_confidence=origin.spec.min_suspect_confidence,
        min_safe_confidence=None,  # No one has measured this network's edits.
        joins_latin=origin.spec.joins_latin,
    )
    write_folder(args.out, folder_files(spec, model.runtime, payload, model.card() or ""))


if __name__ == "__main__":
    main()
