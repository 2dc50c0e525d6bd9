"""The report of entities_comparison.sh."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path

import pages
from differences import in_score, in_time
from runs import Table

LSTM, GRU = "BERT-BiLSTM-CRF", "BERT-BiGRU-CRF"
LSTM_MHA, GRU_MHA = "BERT-BiLSTM-MHA-CRF", "BERT-BiGRU-MHA-CRF"
NO_BERT = "BiLSTM-CRF"
CORPORA = {"People's Daily, 1998": "peoples-daily", "MSRA": "msra"}


def claims(table: Table) -> pages.Claims:
    yield "BERT raises F1", +1, in_score(table, LSTM, NO_BERT)
    yield "Attention raises F1, over an LSTM", +1, in_score(table, LSTM_MHA, LSTM)
    yield "Attention raises F1, over a GRU", +1, in_score(table, GRU_MHA, GRU)
    for where, gru, lstm in (("without", GRU, LSTM), ("with", GRU_MHA, LSTM_MHA)):
        yield f"The GRU's F1 is no worse, {where} attention", +1, in_score(table, gru, lstm)
        yield f"The GRU takes fewer seconds, {where} attention", -1, in_time(table, gru, lstm)


def blocks(tables: dict[str, Table]) -> Iterator[str]:
    for title, table in tables.items():
        yield from (f"## {title}", pages.scores(table, timed=True), pages.verdicts(claims(table)))


if __name__ == "__main__":
    out = Path(sys.argv[1])
    tables = {
        title: Table("entities", out / corpus, "test", LSTM, GRU, LSTM_MHA, GRU_MHA, NO_BERT)
        for title, corpus in CORPORA.items()
    }
    pages.write(out, blocks(tables), pages.against_baseline(tables, leave_out=[NO_BERT]))
