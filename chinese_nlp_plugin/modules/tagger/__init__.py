"""BERT-BiGRU-MHA-CRF, in plain torch."""
