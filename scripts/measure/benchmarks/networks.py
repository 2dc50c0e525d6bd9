"""The speed of decoding and of training, inside fairseq."""

from __future__ import annotations

import argparse
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import torch

import chinese_nlp_plugin
from benchmarks.measuring import Rows, f1_of, median_times, sample, spelling_set, timed
from chinese_nlp_plugin.checkpoints.export import export
from chinese_nlp_plugin.metrics import spelling
from chinese_nlp_plugin.modules.attention import additive_mask
from chinese_nlp_plugin.modules.corrector.layers import self_attention
from chinese_nlp_plugin.modules.gaussian_bias import Positions
from chinese_nlp_plugin.storage.lse_config import LSEConfig


def decoding(args: argparse.Namespace) -> Rows:
    """Input-guided decoding beside fairseq's beam search."""
    chinese_nlp_plugin.register()
    from fairseq import checkpoint_utils

    from chinese_nlp_plugin.tasks.dataset import TextDataset
    from chinese_nlp_plugin.tasks.dictionary import unescape

    with tempfile.TemporaryDirectory() as folder:
        export(args.corrector, Path(folder), "fairseq")
        models, cfg, task = checkpoint_utils.load_model_ensemble_and_task([f"{folder}/model.pt"])
    models[0].to(args.device).prepare_for_inference_(cfg)
    encoder, in_encoder = models[0].network.encoder, list[float]()
    forward = encoder.forward

    def timed_forward(tokens: torch.Tensor) -> Any:
        seconds, memory = timed(partial(forward, tokens))
        in_encoder.append(seconds)
        return memory

    encoder.forward, task.cfg.autocast = timed_forward, True
    dataset = TextDataset(sample(spelling_set(args.spelling[0]), args.sentences))
    batches = dataset.batch_by_size(dataset.ordered_indices(), max_tokens=1024)
    samples = [dataset.collater([dataset[index] for index in batch]) for batch in batches]
    gold, first = [pair for batch in samples for pair in batch["examples"]], None
    for name, task.cfg.input_guided in {"fairseq's beam 8": False, "input-guided": True}.items():
        step = partial(
            task.inference_step, task.build_generator(models, argparse.Namespace(beam=8)), models
        )
        in_encoder.clear()
        whole, found = timed(partial(list, (best[0] for s in samples for best in step(s))))
        rest = whole - sum(in_encoder)
        first = first or (whole, rest)
        score = f1_of(spelling, gold, [unescape(hypothesis["tokens"]) for hypothesis in found])
        ratios = f"{first[0] / whole:.2f}x, without the encoder {first[1] / rest:.1f}x"
        yield f"{name}: {len(gold) / whole:.1f} sentences/s, {ratios}, F1 {score:.1f}"


def training(args: argparse.Namespace) -> Rows:
    """A step of LSE+ beside one of fairseq's Transformer, at the paper's size."""
    chinese_nlp_plugin.register()
    from fairseq import models, options
    from fairseq.data import Dictionary
    from fairseq.dataclass.utils import convert_namespace_to_omegaconf

    dictionary = Dictionary()
    for code in range(0x4E00, 0x4E00 + 5000):
        dictionary.add_symbol(chr(code))
    task = argparse.Namespace(source_dictionary=dictionary, target_dictionary=dictionary)
    tokens = torch.randint(4, len(dictionary), (12, 48), device=args.device)

    def step(model: Any, optimizer: Any) -> None:
        optimizer.zero_grad()
        logits, _ = model(tokens, (tokens > 0).sum(1), tokens)
        torch.nn.functional.cross_entropy(logits.flatten(0, 1), tokens.flatten()).backward()
        optimizer.step()

    steps = {}
    for arch in ("transformer", "transformer_lse_plus"):
        flags = options.parse_args_and_arch(options.get_training_parser(), [".", "--arch", arch])
        model = models.build_model(convert_namespace_to_omegaconf(flags).model, task)
        steps[arch] = partial(step, model.to(args.device), torch.optim.Adam(model.parameters()))
    times = median_times(list(steps.values()), 9)
    for arch, seconds in zip(steps, times, strict=True):
        yield f"{arch}: {seconds:.2f} s for 12 x 48 tokens, {seconds / times[0]:.2f}x the time"


def training_on(args: argparse.Namespace) -> Rows:
    """A step of a CPU stage, beside one that trains every layer of the other corrector."""
    chinese_nlp_plugin.register()
    from fairseq import options, tasks
    from fairseq.dataclass.utils import convert_namespace_to_omegaconf

    pairs = [pair for pair in spelling_set(args.spelling[0]) if 28 <= len(pair.text) <= 32][:24]
    common = [".", "--task=spelling_correction", "--arch=transformer_lse_plus", "--autocast"]
    common += ["--criterion=spelling_cross_entropy", "--error-excess=2.5", "--dropout=0"]
    recipes = {
        "every layer": [f"--init-from={args.against or args.corrector}"],
        "a CPU stage": [f"--init-from={args.corrector}", "--lse-layers=0,1", "--freeze-layers=6"],
    }
    no_optimizer, steps = argparse.Namespace(backward=torch.Tensor.backward), []
    for flags in recipes.values():
        parsed = options.parse_args_and_arch(options.get_training_parser(), common + flags)
        cfg = convert_namespace_to_omegaconf(parsed)
        task = tasks.setup_task(cfg.task)
        parts = task.build_model(cfg.model), task.build_criterion(cfg.criterion), no_optimizer
        steps.append(partial(task.train_step, {"examples": pairs}, *parts, 0))
        steps[-1]()  # The first step rounds the weights.
    times, characters = median_times(steps, 5), sum(len(pair.text) for pair in pairs)
    for name, seconds in zip(recipes, times, strict=True):
        yield f"{name}: {characters / seconds:.0f} characters/s, {times[0] / seconds:.2f}x"


def attention(args: argparse.Namespace) -> Rows:
    """What the Gaussian bias adds to one attention module."""
    for length in (64, 128, 256, 512):
        x = torch.randn(1024 // length, length, 512, device=args.device, requires_grad=True)
        index = torch.arange(float(length), device=args.device).expand(len(x), -1)
        mask, at = additive_mask(index[:, None] >= 0), Positions(index, index, index[:, -1:] + 1)
        modules = {
            name: self_attention(512, 8, LSEConfig(lse_plus=name == "LSE+"), name != "plain")
            for name in ("plain", "LSE", "LSE+")
        }
        passes = [partial(module.to(args.device), x, mask, at) for module in modules.values()]
        forward = median_times(passes, 9)
        both = median_times([lambda run=run: run().sum().backward() for run in passes], 9)
        cells = (
            f"{name} {1000 * alone:.0f}/{1000 * whole:.0f}"
            for name, alone, whole in zip(modules, forward, both, strict=True)
        )
        yield f"length {length}, ms forward/with backward: {', '.join(cells)}"
