#!/usr/bin/env bash
# The shipped tagger: 8 frozen BERT layers under adapters, on MSRA and Universal NER.
. "$(dirname "$0")/common.sh"
usage $# DATA OUT
msra=$1/entities/msra/msra uner=$1/entities/uner_gsdsimp/zh_gsdsimp-ud out=$2

# Universal NER is small, and is the only modern text, so it counts twice, and later three times.
corpora=(
    --test "${msra}_test_bio.txt" --exclude "$uner-dev.iob2" --valid-size 400
    --train "${msra}_train_bio.txt" "$uner-train.iob2" "$uner-train.iob2"
)
tagger=(
    --task entity_tagging --arch bert_bigru_mha_crf --criterion crf_likelihood
    --bert-dropout 0 --adapter-lr-factor 0.5 --max-tokens 512
)

# Most of the time goes to the sentences with rare entities, which teach the most.
prepare entities "$out/first/data" "${corpora[@]}" --keep-easy 0.15
train_briefly "$out/first/data" "$out/first/checkpoints" 1.5e-3 "${UPDATES:-3200}" "${tagger[@]}" \
    --bert "$BASE" --bert-layers 8 --adapter-rank 16
chinese-nlp export "$out/first/checkpoints/average.pt" --out "$out/first/model"

# That model sees too many entities, so a short run on all sentences follows.
prepare entities "$out/data" "${corpora[@]}" "$uner-train.iob2"
train_briefly "$out/data" "$out/checkpoints" 4e-4 "${LAST_UPDATES:-400}" "${tagger[@]}" \
    --init-from "$out/first/model" --seed 2
chinese-nlp export "$out/checkpoints/average.pt" --out "$out/model" --half

score_model entities "$out/model" "${msra}_test_bio.txt" "$out/msra"
score_model entities "$out/model" "$uner-dev.iob2" "$out/uner"
