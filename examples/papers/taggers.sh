#!/usr/bin/env bash
# The tagging paper's table: its five taggers, on each of CORPORA='peoples-daily msra'.
cpu_updates=320
. "$(dirname "$0")/setup_taggers.sh"
[ "$size" = paper ] || training+=(--bert-layers 4)

for corpus in ${CORPORA:=peoples-daily msra}; do
    [[ $corpus == peoples-daily || $corpus == msra ]] || refuse "CORPORA: there is no $corpus"
    use_corpus "$corpus"
    run BERT-BiLSTM-CRF "$seeds" --rnn lstm --no-attention
    run BERT-BiGRU-CRF 1 --no-attention
    run BERT-BiLSTM-MHA-CRF 1 --rnn lstm
    run BERT-BiGRU-MHA-CRF 1
    # Embeddings that start from nothing need a higher rate.
    run BiLSTM-CRF 1 --no-bert --adapter-rank 0 --rnn lstm --no-attention --lr 1e-2
done
report $CORPORA
