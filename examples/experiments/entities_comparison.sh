#!/usr/bin/env bash
# The NER paper's five taggers, on the 1998 People's Daily and on MSRA.
. "$(dirname "$0")/common.sh"
. "$examples/experiments/taggers.sh"
[ "$size" = cpu ] && training+=(--bert-layers 4)

prepare_peoples_daily "$out/peoples-daily"
prepare_msra "$out/msra"
for table in "$out/peoples-daily" "$out/msra"; do
    run_baseline "$table" BERT-BiLSTM-CRF --rnn lstm --no-attention
    run "$table" BERT-BiGRU-CRF 1 --no-attention
    run "$table" BERT-BiLSTM-MHA-CRF 1 --rnn lstm
    run "$table" BERT-BiGRU-MHA-CRF 1
    # Embeddings that start from nothing need a higher rate.
    run "$table" BiLSTM-CRF 1 --no-bert --adapter-rank 0 --rnn lstm --no-attention --lr 1e-2
done
report
