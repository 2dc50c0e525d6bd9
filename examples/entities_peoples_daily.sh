#!/usr/bin/env bash
# The paper's tagger, with BERT fine-tuned whole, on the People's Daily of January 1998.
# It wants a GPU. On a CPU, set TRAIN_FLAGS='--bert-layers 8 --adapter-rank 16 --bert-dropout 0'.
. "$(dirname "$0")/common.sh"
usage $# DATA OUT
out=$2

# The corpus has no standard split, so whole articles are cut for validation and test.
prepare entities "$out/data" --train "$1/entities/pku_199801/199801.txt" \
    --valid-size 0.05 --test-size 0.1

train_briefly "$out/data" "$out/checkpoints" 1e-3 "${UPDATES:-4000}" \
    --task entity_tagging --arch bert_bigru_mha_crf --criterion crf_likelihood \
    --bert "$BASE" --base-lr-factor 0.02 --max-tokens 2048

chinese-nlp export "$out/checkpoints/average.pt" --out "$out/model"
score_model entities "$out/model" "$out/data/test.jsonl" "$out/test"
