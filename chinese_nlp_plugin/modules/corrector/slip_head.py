"""The corrector's second head, which finds missing, surplus and swapped characters."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from chinese_nlp_plugin.decoding.slip_labels import KEEP, LABELS
from chinese_nlp_plugin.decoding.vocabulary import PAD
from chinese_nlp_plugin.modules.corrector.encoder import Memory

HIDDEN_DIM = 192
_KEEP_LOGIT = 5.0  # Where the logit of KEEP starts: about one character in fifty is a slip.


class SlipHead(nn.Module):
    """Labels each character from its own encoder state and those of its two neighbours."""

    def __init__(self, dim: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(3 * dim, HIDDEN_DIM)
        self.output = nn.Linear(HIDDEN_DIM, len(LABELS))
        nn.init.constant_(self.output.bias[KEEP], _KEEP_LOGIT)

    def forward(self, memory: Memory) -> Tensor:
        """(batch, time, dim) -> (batch, time, labels)"""
        states = memory.states * (memory.tokens != PAD)[..., None]
        padded = F.pad(states, (0, 0, 1, 1))
        neighbourhoods = torch.cat([padded[:, :-2], states, padded[:, 2:]], dim=-1)
        return self.output(F.gelu(self.hidden(neighbourhoods)))
