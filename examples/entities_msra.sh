#!/usr/bin/env bash
# The shipped tagger's outer level: 8 frozen BERT layers under adapters, on MSRA and Universal NER.
. "$(dirname "$0")/common.sh"
usage $# DATA OUT
msra=$1/entities/msra/msra uner=$1/entities/uner_gsdsimp/zh_gsdsimp-ud out=$2

corpora=(
    --test "${msra}_test_bio.txt" --exclude "$uner-dev.iob2" --valid-size 400
    --train "${msra}_train_bio.txt" "$uner-train.iob2"
)
tagger=(
    --task entity_tagging --arch bert_bigru_mha_crf --criterion crf_likelihood
    --bert-dropout 0 --adapter-lr-factor 0.5
)

# Sentences with rare entities teach the most. Universal NER, the only modern text, counts twice.
prepare entities "$out/first/data" "${corpora[@]}" "$uner-train.iob2" --keep-easy 0.15
train_briefly "$out/first/data" "$out/first/checkpoints" 1.5e-3 "${UPDATES:-3200}" "${tagger[@]}" \
    --bert "$BASE" --bert-layers 8 --adapter-rank 16 --max-tokens 512
chinese-nlp export "$out/first/checkpoints/average.pt" --out "$out/first/model"

# Universal NER joins places that MSRA keeps apart, so the longer run has less of it.
prepare entities "$out/data" "${corpora[@]}" --keep-easy 0.5
train_briefly "$out/data" "$out/checkpoints" 1e-3 "${LAST_UPDATES:-2700}" "${tagger[@]}" \
    --init-from "$out/first/model" --seed 2 --max-tokens 1024
chinese-nlp export "$out/checkpoints/average.pt" --out "$out/model" --half

score_model entities "$out/model" "${msra}_test_bio.txt" "$out/msra"
score_model entities "$out/model" "$uner-dev.iob2" "$out/uner"
