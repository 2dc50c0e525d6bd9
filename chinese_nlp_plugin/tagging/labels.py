"""Which labels a tagger is asked for."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.tagging.values.finders import FINDERS


class Labels(NamedTuple):
    """The labels to keep of the model and the dictionary, and the labels for rules to find."""

    of_names: frozenset[str]
    of_values: tuple[str, ...]


def choose_labels(
    asked: str | Iterable[str] | None, of_model: Collection[str], listed: Collection[str]
) -> Labels:
    """Read ``"all"``, ``"PER,DATE"`` or a list of labels. None asks for no label of a rule.

    A label that the model has learnt is left to the model, even if there is a rule for it.
    """
    of_names = frozenset([*of_model, *listed])
    if asked is None:
        return Labels(of_names, ())
    known = [*sorted(of_names - FINDERS.keys()), *FINDERS]
    wanted = re.findall(r"[^,，\s]+", asked) if isinstance(asked, str) else list(asked)
    wanted = known if wanted == ["all"] else wanted
    unknown = [label for label in wanted if label not in known]
    if unknown or not wanted:
        cause = f"unknown label {unknown[0]!r}" if unknown else "no label is given"
        raise InputError(f"{cause}: expected all, or some of {','.join(known)}")
    by_rule = tuple(label for label in FINDERS if label in wanted and label not in of_model)
    return Labels(of_names.intersection(wanted), by_rule)
