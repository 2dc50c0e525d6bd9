"""Write a model folder whose weights are the mean of those of several.

The models must be stages of one line of training. Each stage forgets a little of what the one
before it knew, and their mean keeps more of both. A reranker is not carried over.
"""

import argparse

import safetensors.torch

from chinese_nlp_plugin.checkpoints.average import mean
from chinese_nlp_plugin.storage.model_folder import WEIGHTS, folder_files, open_folder, write_folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", help="model folders, or the names of shipped models")
    parser.add_argument("--out", required=True)
    args = parser.parse_args()

    folders = [open_folder(model) for model in args.models]
    last = folders[-1]
    for folder in folders:
        if (folder.spec.source, folder.spec.target) != (last.spec.source, last.spec.target):
            parser.error(f"{folder.path} has another vocabulary than {last.path}")
    weights = [safetensors.torch.load(folder.read(WEIGHTS)) for folder in folders]
    averaged = {name: mean([each[name] for each in weights]) for name in weights[-1]}
    payload = {WEIGHTS: safetensors.torch.save(averaged)}
    write_folder(args.out, folder_files(last.spec, last.runtime, payload, last.card() or ""))


if __name__ == "__main__":
    main()
