#!/usr/bin/env bash
# A new tagger for CORPUS: adapters on 8 frozen layers of BERT. CORPUS is in any format of docs/data.md.
. "$(dirname "$0")/../common.sh"
usage $# CORPUS OUT
out=$2

prepare entities "$out/data" --train "$1"
train_briefly "$out/data" "$out/checkpoints" 1.5e-3 "${UPDATES:-3200}" \
    --task entity_tagging --arch bert_bigru_mha_crf --criterion crf_likelihood --max-tokens 512 \
    --bert "$BASE" --bert-layers 8 --bert-dropout 0 --adapter-rank 16 --adapter-lr-factor 0.5
chinese-nlp export "$out/checkpoints/average.pt" --out "$out/model" --half
score_model entities "$out/model" "$out/data/test.jsonl" "$out/test"
