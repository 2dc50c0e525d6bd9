"""Reads a torch network from a model folder, and makes a folder's files from a network."""

from __future__ import annotations

import os
from dataclasses import replace
from typing import Any

import safetensors.numpy
import torch
from numpy.typing import NDArray

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.modules.corrector.network import LSENetwork
from chinese_nlp_plugin.modules.folder_weights import read_weights
from chinese_nlp_plugin.modules.network import Network
from chinese_nlp_plugin.modules.tagger.network import TaggerNetwork
from chinese_nlp_plugin.storage import model_folder
from chinese_nlp_plugin.storage.base_files import DEFAULT_BASE, DEFAULT_FINGERPRINT, BaseFiles
from chinese_nlp_plugin.storage.model_folder import SPELLING, ModelFolder, ModelSpec


def read_network(folder: ModelFolder) -> Network:
    """Return the folder's network, in fp32 and in evaluation mode."""
    weights = read_weights(folder)
    kind: type[Network] = LSENetwork if folder.spec.job == SPELLING else TaggerNetwork
    try:
        network = kind.restore(folder.spec)
    except InputError:
        raise
    except (TypeError, KeyError, ValueError, RuntimeError) as error:
        cause = str(error).partition("\n")[0]
        raise model_folder.damaged(folder.path, f"its sizes: {cause}") from None
    try:
        network.load_stored_weights(weights)
    except InputError as error:
        raise model_folder.damaged(folder.path, str(error)) from None
    return network.eval()


def portable(spec: ModelSpec) -> ModelSpec:
    """Return the spec with no path in it. A base in a local folder is stored in the weights."""
    if spec.base is None:
        return spec
    if spec.base_fingerprint == DEFAULT_FINGERPRINT and BaseFiles(spec.base).has_default_vocabulary:
        return replace(spec, base=DEFAULT_BASE)
    return replace(spec, base=None, base_fingerprint=None) if os.path.isdir(spec.base) else spec


def stored_arrays(network: Network, half: bool = False) -> dict[str, NDArray[Any]]:
    """Return the network's stored weights, in fp32 or fp16."""
    dtype = torch.float16 if half else torch.float32
    return {
        name: (value.to(dtype) if value.is_floating_point() else value).contiguous().numpy()
        for name, value in network.stored_weights().items()
    }


def torch_payload(network: Network, half: bool = False) -> dict[str, bytes]:
    """Return the name and contents of a torch folder's file of weights."""
    return {model_folder.WEIGHTS: safetensors.numpy.save(stored_arrays(network, half))}
