"""The losses. The tasks add F1 to them at validation."""

from chinese_nlp_plugin.criterions import crf_likelihood, spelling_cross_entropy

__all__ = ["crf_likelihood", "spelling_cross_entropy"]
