"""Tagged sentences as the tensors that a tagger is trained on."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from chinese_nlp_plugin.decoding.batching import pad
from chinese_nlp_plugin.decoding.nesting import families, outermost
from chinese_nlp_plugin.decoding.partial_labels import UNKNOWN, allows, is_partial, partial_label
from chinese_nlp_plugin.decoding.tags import OUTSIDE
from chinese_nlp_plugin.decoding.vocabulary import PAD
from chinese_nlp_plugin.modules.tagger.network import TaggerNetwork
from chinese_nlp_plugin.results import Entity, Tagging
from chinese_nlp_plugin.tagging.layout import Layout


def as_model_sees(tagging: Tagging) -> Tagging:
    """Return the sentence as ``tag`` would give it to the model, with its entities moved too."""
    layout = Layout(tagging.text)
    inside = {at for entity in tagging.entities for at in range(entity.start, entity.end)}
    view = layout.view(apart=layout.gaps - inside)
    text, entities = view.for_model(), []
    for entity in tagging.entities:
        start, end = (bisect_left(view.offsets, at) for at in (entity.start, entity.end))
        if start < end:
            entities.append(Entity(start, end, text[start:end], entity.label))
    return Tagging(text, tuple(entities))


def allowed_tags(
    length: int, entities: Iterable[Entity], tags: Sequence[str], unmarked: Collection[str] = ()
) -> NDArray[np.bool_]:
    """Return which tags each character may have, as (length, tags). No entities may overlap.

    The text between them may hold names with the ``unmarked`` labels.
    """
    names = np.array(tags)
    allowed = np.zeros((length, len(tags)), dtype=bool)
    for entity in entities:
        if is_partial(entity.label):
            allowed[entity.start : entity.end] = [allows(entity.label, tag) for tag in tags]
            allowed[entity.start] &= ~np.char.startswith(names, "I-")
        else:
            allowed[entity.start] = names == f"B-{entity.label}"
            allowed[entity.start + 1 : entity.end] = names == f"I-{entity.label}"
    # An entity whose label the model lacks is like that text: it costs F1, but has no likelihood.
    between = partial_label(OUTSIDE, *unmarked)
    allowed[~allowed.any(axis=1)] = [allows(between, tag) for tag in tags]
    return allowed


def marked_insides(tagging: Tagging) -> list[tuple[Entity, tuple[Entity, ...]]]:
    """Return each outermost entity whose inside is marked, with those directly inside it."""
    found = []
    for outer, inside in families(tagging.entities):
        children = outermost(inside)
        is_unmarked = [(child.text, child.label) for child in children] == [(outer.text, UNKNOWN)]
        if not is_partial(outer.label) and not is_unmarked:
            found.append((outer, children))
    return found


def entity_batch(
    taggings: Sequence[Tagging], network: TaggerNetwork, unmarked: Collection[str] = ()
) -> dict[str, Any]:
    """Encode the tokens, and each level's allowed tags. Padding allows none.

    The inner level reads each outer entity as a sequence of its own. ``inner_places`` holds the
    indices of its characters in the flattened batch.
    """
    tags = network.tags
    outer = [allowed_tags(len(t.text), outermost(t.entities), tags, unmarked) for t in taggings]
    target = {"outer": pad(outer, False)}
    width = target["outer"].shape[1]
    inner, places = [], []
    for row, tagging in enumerate(taggings if network.inner is not None else ()):
        for entity, children in marked_insides(tagging):
            inner.append(allowed_tags(entity.end, children, tags, unmarked)[entity.start :])
            places.append(row * width + np.arange(entity.start, entity.end))
    if inner:
        target.update(inner=pad(inner, False), inner_places=pad(places, 0))
    tokens = pad([network.source.encode(tagging.text) for tagging in taggings], PAD)
    return {
        "net_input": {"src_tokens": torch.from_numpy(tokens)},
        "target": {name: torch.from_numpy(array) for name, array in target.items()},
        "ntokens": sum(map(len, outer)),
    }
