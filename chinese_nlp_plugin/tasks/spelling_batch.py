"""From pairs of sentences to the tensors that the spelling criterion takes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from chinese_nlp_plugin.decoding.batching import pad
from chinese_nlp_plugin.decoding.slip_labels import KEEP, UNKNOWN, slip_labels
from chinese_nlp_plugin.decoding.vocabulary import EOS, MASK_SYMBOL, PAD
from chinese_nlp_plugin.modules.corrector.network import LSENetwork
from chinese_nlp_plugin.text.differences import Pair, respelled


def _spelling_answer(pair: Pair, has_slip_head: bool) -> str:
    """Return the decoder's target: the source with its wrong characters mended, but no slip."""
    if len(pair.text) == len(pair.corrected) and not has_slip_head:
        return pair.corrected
    return respelled(pair.text, pair.corrected)


def spelling_batch(pairs: Sequence[Pair], network: LSENetwork, mask_rate: float) -> dict[str, Any]:
    """Encode a batch in the network's ids. Each array is (batch, time).

    ``target`` is ``PAD`` where the decoder has nothing to learn. ``copy`` is the source in the
    target's ids. A network with a slip head also gets ``slips``, its labels, and has
    ``mask_rate`` of the right characters hidden from it.
    """
    has_slip_head = network.slip_head is not None
    answers = [_spelling_answer(pair, has_slip_head) for pair in pairs]
    source = pad([network.source.encode(pair.text) for pair in pairs], PAD)
    answer = pad([network.source.encode(text) for text in answers], PAD)

    # Decoding copies wherever the model may not write, so training has nothing to learn there.
    copy_ids = network.decoder.copy_ids.cpu().numpy()
    editable = network.target.han_mask[copy_ids]
    learned = editable[source] & editable[answer]
    output = copy_ids[np.where(learned, answer, source)]
    previous = np.where(source == PAD, PAD, np.roll(output, 1, axis=1))
    previous[:, 0] = EOS

    batch: dict[str, Any] = {}
    if has_slip_head:
        labels = pad([np.array(slip_labels(pair.text, pair.corrected)) for pair in pairs], UNKNOWN)
        drawn = torch.rand(source.shape).numpy() < mask_rate  # fairseq seeds torch at each update.
        hidden = drawn & learned & (source == answer) & (labels == KEEP)
        source = np.where(hidden, network.source.index(MASK_SYMBOL), source)
        batch["slips"] = torch.from_numpy(labels)
    return batch | {
        "net_input": {
            "src_tokens": torch.from_numpy(source),
            "src_lengths": torch.from_numpy((source != PAD).sum(axis=1)),
            "prev_output_tokens": torch.from_numpy(previous),
        },
        "target": torch.from_numpy(np.where(learned, output, PAD)),
        "copy": torch.from_numpy(copy_ids[source]),
        "ntokens": int((source != PAD).sum()),
    }
