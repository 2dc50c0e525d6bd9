"""The plugin's entry point: importing this package registers everything with fairseq.

``--user-dir`` imports ``tasks`` and ``models`` by itself, but neither criterions nor optimizers.
"""

from chinese_nlp_plugin import compat, criterions, models, optimizer
from chinese_nlp_plugin.tasks import defaults, entity_tagging, spelling_correction

__all__ = ["criterions", "entity_tagging", "models", "optimizer", "spelling_correction"]

compat.apply(defaults.for_command)
