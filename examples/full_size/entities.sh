#!/usr/bin/env bash
# The tagging paper's table on MSRA: its five taggers, with all of BERT fine-tuned.
# BERT is a folder with config.json, vocab.txt and model.safetensors. common.sh lists the variables.
. "$(dirname "$0")/common.sh"
usage $# DATA BERT OUT
msra=$1/entities/msra/msra bert=$2 out=$3 updates=${UPDATES:-2500}
[ -f "$bert/config.json" ] || refuse "$bert: not a folder that holds a BERT"

flags_of() { # NAME
    case $1 in
    # Embeddings that start from nothing need a higher rate.
    BiLSTM-CRF) echo --no-bert --rnn lstm --no-attention --lr 1e-2 ;;
    BERT-BiLSTM-CRF) echo --rnn lstm --no-attention ;;
    BERT-BiGRU-CRF) echo --rnn gru --no-attention ;;
    BERT-BiLSTM-MHA-CRF) echo --rnn lstm ;;
    BERT-BiGRU-MHA-CRF) echo --rnn gru ;;
    *) return 1 ;;
    esac
}
choose_models BiLSTM-CRF BERT-Bi{LSTM,GRU}-CRF BERT-Bi{LSTM,GRU}-MHA-CRF

prepare entities "$out/data" --train "${msra}_train_bio.txt" --test "${msra}_test_bio.txt"

# About five epochs. A checkpoint is over a gigabyte, so few are written.
compare entities "${msra}_test_bio.txt" "$out" --title "MSRA, with BERT fine-tuned whole" \
    --updates "$updates" --flags \
    --task entity_tagging --arch bert_bigru_mha_crf --criterion crf_likelihood --bert "$bert" \
    --optimizer grouped_adam --adam-betas '(0.9,0.98)' --clip-norm 1 --lr 1e-3 --base-lr-factor 0.03 \
    --lr-scheduler polynomial_decay --warmup-updates $((updates / 16)) --total-num-update "$updates" \
    --max-tokens 4096 --save-interval 2 --validate-interval 2
