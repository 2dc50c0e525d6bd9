"""Measure what each layer of a BERT knows of phrases, syntax and meaning."""

from __future__ import annotations

import argparse

from chinese_nlp_plugin.cli import arguments
from chinese_nlp_plugin.errors import require


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "treebanks", nargs="+", action=arguments.Paths, metavar="TREEBANK", help="CoNLL-U files"
    )
    parser.add_argument("--out", required=True, metavar="DIR", help="for the tables and pictures")
    whose = parser.add_mutually_exclusive_group()
    whose.add_argument("--bert", metavar="NAME", help="name or folder (default: bert-base-chinese)")
    whose.add_argument("--model", metavar="DIR", help="a tagger's model folder, or `entities`")
    parser.add_argument("--seed", type=arguments.positive, default=1, metavar="N")
    arguments.add_device(parser, default="CUDA if any")
    arguments.add_encoding(parser)


def run(args: argparse.Namespace) -> int:
    for module in ("conllu", "matplotlib", "sklearn"):
        require(module, extra="analysis")
    from chinese_nlp_plugin.corpora.formats.treebank import read_trees

    trees = [tree for path in args.treebanks for tree in read_trees(path, args.encoding)]
    from chinese_nlp_plugin.analysis import findings, report
    from chinese_nlp_plugin.analysis.layers import Layers
    from chinese_nlp_plugin.modules.base_encoder import DEFAULT_BASE
    from chinese_nlp_plugin.runtimes.torch.runtime import choose_device

    report.check_folder(args.out)
    device = choose_device(args.device)
    if args.model:
        layers = Layers.of_tagger(args.model, device)
    else:
        layers = Layers.of_base(args.bert or DEFAULT_BASE, device)
    found = findings.probe(trees, layers, args.seed)
    report.write_report(found, args.out)
    print(report.tables(found), end="")
    return 0
