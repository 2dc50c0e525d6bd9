"""Print a recipe's tables, and draw its pictures: report.py RECIPE OUT ARGUMENT...

`report.py best TABLE NAME...` prints the name with the best validation F1.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import pictures
from runs import MEASURES, Difference, Table

from chinese_nlp_plugin.metrics.f1 import Counts, precision_recall_f1

SPELLING_TESTS = {"SIGHAN15": "sighan15", "CSCD-NS": "cscd"}
CORPORA = {"peoples-daily": "People's Daily, 1998", "msra": "MSRA"}

# Its wording, the sign that it gives the difference, the two rows, and the measure.
Claim = tuple[str, int, str, str, str]


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |")
    print()


def score_cells(counts: Counts) -> list[str]:
    return [f"{precision_recall_f1(*counts.sum(axis=0))[measure]:.2f}" for measure in MEASURES]


def print_scores(title: str, table: Table) -> None:
    print(f"## {title}\n")
    rows = (
        [
            name,
            f"{run.validation_f1():.2f}",
            *score_cells(run.counts()),
            f"{run.epoch_seconds():.0f}",
        ]
        for name, run in table.rows().items()
    )
    print_table(["Model", "Validation F1", "Precision", "Recall", "F1", "Seconds an epoch"], rows)


def print_verdicts(results: Iterable[tuple[str, int, Difference]]) -> None:
    def row(claim: str, sign: int, found: Difference) -> list[str]:
        interval = "{:+.2f} to {:+.2f}".format(*found.interval) if found.interval else ""
        return [claim, f"{found.value:+.2f}", interval, f"{found.spread:.2f}", found.verdict(sign)]

    header = ["Claim", "Difference", "95% interval", "Seeds' spread", "Verdict"]
    print_table(header, (row(*result) for result in results))


def print_claims(table: Table, claims: Iterable[Claim]) -> None:
    """Judge each claim whose two rows were trained."""
    print_verdicts(
        (claim, sign, table.difference(name, other, measure))
        for claim, sign, name, other, measure in claims
        if name in table.seeds and other in table.seeds
    )


def correctors(out: Path, sentence: str, *names: str) -> None:
    folder, plain = out / "spelling", names[0]
    claims: list[Claim] = [
        *((f"{name} raises F1", +1, name, plain, "f1") for name in names[1:]),
        ("The local start raises the F1 of LSE", +1, "LSE-local", "LSE", "f1"),
        ("The local start raises the F1 of LSE+", +1, "LSE+-local", "LSE+", "f1"),
        ("Predicting the window raises F1", +1, "LSE-local", "fixed-local", "f1"),
        ("LSE+ has more precision than LSE", +1, "LSE+", "LSE", "precision"),
        ("LSE+ has less recall than LSE", -1, "LSE+", "LSE", "recall"),
    ]
    tables = {title: Table(folder, test, *names) for title, test in SPELLING_TESTS.items()}
    best = tables["SIGHAN15"].best()
    greedy = f"{best}-checkpoint_last-beam-1"
    ways = {
        "Averaging": f"{best}-average-beam-1",
        "Beam 8": f"{best}-checkpoint_last-beam-8",
        "Averaging with beam 8": f"{best}-average-beam-8",
    }
    for title, test in SPELLING_TESTS.items():
        print_scores(title, tables[title])
        print_claims(tables[title], claims)
        print(f"Decoding {best}, which has the best validation F1:\n")
        gains = ((f"{way} raises F1", +1, name, greedy, "f1") for way, name in ways.items())
        print_claims(Table(folder, test, greedy, *ways.values()), gains)
    pictures.save(out / "results.png", pictures.against_baseline, tables)
    pictures.save(out / "curves.png", pictures.learning_curves, tables["SIGHAN15"])
    pictures.save(out / "attention.png", pictures.attention, tables["SIGHAN15"], sentence)


def lse_plus(out: Path, *readings: str) -> None:
    folder, lse = out / "spelling", "LSE-local"
    tables = {title: Table(folder, test, lse, *readings) for title, test in SPELLING_TESTS.items()}
    plus = Table(folder, "sighan15", *readings).best()
    print(f"{plus} has the best validation F1 of the readings, with the first seed.\n")
    for title, table in tables.items():
        print_scores(title, table)
        pooled = ([name, *score_cells(table.pooled_counts(name))] for name in (lse, plus))
        print_table(["Seeds pooled", "Precision", "Recall", "F1"], pooled)
        claims = (
            ("a higher F1", +1, "f1"),
            ("more precision", +1, "precision"),
            ("less recall", -1, "recall"),
        )
        print_verdicts(
            (f"LSE+ has {what} than LSE", sign, table.pooled_difference(plus, lse, measure))
            for what, sign, measure in claims
        )
    pictures.save(out / "results.png", pictures.against_baseline, tables)


def warm_start(out: Path) -> None:
    parts = {"no-bias": "The Gaussian bias", "no-decoder": "The decoder", "no-prior": "The prior"}
    table = Table(out / "spelling", "sighan15", "whole", *parts)
    print_scores("SIGHAN15", table)
    print_claims(table, ((f"{parts[name]} raises F1", +1, "whole", name, "f1") for name in parts))
    pictures.save(out / "results.png", pictures.against_baseline, {"SIGHAN15": table})


def taggers(out: Path, *corpora: str) -> None:
    lstm, gru, no_bert = "BERT-BiLSTM-CRF", "BERT-BiGRU-CRF", "BiLSTM-CRF"
    lstm_mha, gru_mha = "BERT-BiLSTM-MHA-CRF", "BERT-BiGRU-MHA-CRF"
    claims: list[Claim] = [
        ("BERT raises F1", +1, lstm, no_bert, "f1"),
        ("Attention raises F1, over an LSTM", +1, lstm_mha, lstm, "f1"),
        ("Attention raises F1, over a GRU", +1, gru_mha, gru, "f1"),
        ("The GRU's F1 is no worse, without attention", +1, gru, lstm, "f1"),
        ("The GRU's F1 is no worse, with attention", +1, gru_mha, lstm_mha, "f1"),
        ("The GRU takes fewer seconds, without attention", -1, gru, lstm, "seconds"),
        ("The GRU takes fewer seconds, with attention", -1, gru_mha, lstm_mha, "seconds"),
    ]
    names = lstm, gru, lstm_mha, gru_mha, no_bert
    tables = {CORPORA[corpus]: Table(out / corpus, "test", *names) for corpus in corpora}
    for title, table in tables.items():
        print_scores(title, table)
        print_claims(table, claims)
    pictures.save(out / "results.png", pictures.against_baseline, tables, no_bert)


def bert_depth(out: Path, whole: str, *depths: str) -> None:
    table = Table(out / "msra", "test", whole, *depths)
    print_scores("MSRA, by BERT's layers", table)
    better = [(f"{n} layers have more F1 than {whole}", +1, n, whole, "f1") for n in depths]
    faster = [(f"{n} layers take fewer seconds", -1, n, whole, "seconds") for n in depths]
    print_claims(table, better + faster)

    best = table.best()
    labels = sorted({entity.label for gold in table[best].outputs[0] for entity in gold.entities})
    by_type = ([label, *score_cells(table[best].counts(label))] for label in labels)
    print(f"Validation chooses {best} layers.\n")
    print_table(["Type", "Precision", "Recall", "F1"], by_type)
    print_verdicts(
        (f"ORG has less F1 than {label}", -1, table.type_difference(best, "ORG", label))
        for label in labels
        if label != "ORG" and "ORG" in labels
    )
    pictures.save(out / "results.png", pictures.by_depth, table)


def best(folder: Path, *names: str) -> None:
    print(Table(folder, "sighan15", *names).best())


if __name__ == "__main__":
    globals()[sys.argv[1]](Path(sys.argv[2]), *sys.argv[3:])
