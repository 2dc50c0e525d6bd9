"""The architectures that fairseq sees: flags, and thin wrappers round the networks."""

from chinese_nlp_plugin.models import bert_bigru_mha_crf, transformer_lse

__all__ = ["bert_bigru_mha_crf", "transformer_lse"]
