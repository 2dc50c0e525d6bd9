#!/usr/bin/env bash
# The shipped tagger: 8 frozen BERT layers under adapters, on MSRA and Universal NER.
. "$(dirname "$0")/common.sh"
usage $# DATA OUT
msra=$1/entities/msra/msra uner=$1/entities/uner_gsdsimp/zh_gsdsimp-ud out=$2

# Universal NER is small, and is the only modern text, so it counts twice.
prepare entities "$out/data" \
    --train "${msra}_train_bio.txt" "$uner-train.iob2" "$uner-train.iob2" \
    --test "${msra}_test_bio.txt" --exclude "$uner-dev.iob2" --valid-size 400 --keep-easy 0.15

train_briefly "$out/data" "$out/checkpoints" 1.5e-3 "${UPDATES:-3200}" \
    --task entity_tagging --arch bert_bigru_mha_crf --criterion crf_likelihood \
    --bert "$BASE" --bert-layers 8 --bert-dropout 0 \
    --adapter-rank 16 --adapter-lr-factor 0.5 --max-tokens 512

chinese-nlp export "$out/checkpoints/average.pt" --out "$out/model" --half
score_model entities "$out/model" "${msra}_test_bio.txt" "$out/msra"
score_model entities "$out/model" "$uner-dev.iob2" "$out/uner"
