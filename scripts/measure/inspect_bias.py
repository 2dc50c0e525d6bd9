"""What a corrector's Gaussian bias has learned, and what the model scores without it.

python scripts/measure/inspect_bias.py spelling CORPUS
"""

from __future__ import annotations

import argparse
from collections import defaultdict
from statistics import fmean

import torch
from torch import Tensor

from chinese_nlp_plugin.corpora.formats.spelling_corpora import read_pairs
from chinese_nlp_plugin.corpora.records import Report
from chinese_nlp_plugin.metrics import f1
from chinese_nlp_plugin.metrics.spelling import sentence_counts
from chinese_nlp_plugin.modules.adapters import merge_adapters
from chinese_nlp_plugin.modules.attention import SelfAttention
from chinese_nlp_plugin.modules.corrector.network import LSENetwork
from chinese_nlp_plugin.modules.gaussian_bias import GaussianBias, Positions
from chinese_nlp_plugin.modules.on_arrays import LSEOnArrays
from chinese_nlp_plugin.proofreading.searching import SearchCorrector, greedy
from chinese_nlp_plugin.runtimes.torch.folder import read_network
from chinese_nlp_plugin.storage.model_folder import SPELLING, open_folder


def main() -> None:
    parser = argparse.ArgumentParser(description="Inspect a corrector's Gaussian bias.")
    parser.add_argument("model")
    parser.add_argument("corpus")
    parser.add_argument("--min-confidence", type=float, default=0.5)
    args = parser.parse_args()

    network = read_network(open_folder(args.model, SPELLING))
    merge_adapters(network)
    assert isinstance(network, LSENetwork)
    gold = [record.example for record in read_pairs(args.corpus, Report())]
    texts = [pair.text for pair in gold]
    corrector = SearchCorrector(network.source, network.target, args.min_confidence)
    biases = {name: m for name, m in network.named_modules() if isinstance(m, GaussianBias)}
    seen: dict[GaussianBias, list[tuple[float, float]]] = defaultdict(list)

    def observe(bias: GaussianBias, inputs: tuple[Tensor, Positions], _: Tensor) -> None:
        Q, at = inputs
        real = (at.i == torch.arange(at.i.size(1)))[:, None, :, None].expand(*Q.shape[:3], 1)
        distance = (bias.centre(Q, at) - at.i[:, None, :, None]).abs()
        seen[bias].append(
            (float(distance[real].mean()), float(bias.window(Q, at)[real].mean()) / 2)
        )

    def counts() -> f1.Counts:
        model = LSEOnArrays(network)
        outputs = corrector.correct(greedy(model), texts, model.limits)
        return sentence_counts(gold, [best.text for best, *_ in outputs])

    for bias in biases.values():
        bias.register_forward_hook(observe)
    with_bias = counts()
    print(
        "| Layer | Mean gate | Largest gate | Centre from query | σ |", "|---" * 5 + "|", sep="\n"
    )
    for name, bias in biases.items():
        gate = bias.gate()
        gates = "none | none" if gate is None else f"{gate.mean():.2f} | {gate.max():.2f}"
        distance, sigma = map(fmean, zip(*seen[bias], strict=True))
        print(f"| {' '.join(name.split('.')[:3:2])} | {gates} | {distance:.1f} | {sigma:.1f} |")

    for module in network.modules():
        if isinstance(module, SelfAttention):
            module.gaussian_bias = None
    without = counts()
    for name, rows in {"with the bias": with_bias, "with it set to zero": without}.items():
        print(f"F1 {name}: {f1.precision_recall_f1(*rows.sum(axis=0))['f1']:.1f}")
    print("95% interval of the difference:", f1.paired_bootstrap(with_bias, without)["interval"])


if __name__ == "__main__":
    main()
