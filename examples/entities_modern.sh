#!/usr/bin/env bash
# Train a tagger on, at both levels, with the modern corpora and with made-up lists and forms.
. "$(dirname "$0")/entities_common.sh"
usage $# DATA MODEL OUT
data=$1 model=$2 out=$3
convert_corpora "$data" "$out"
mkdir -p "$out"
training=(
    "${tagger[@]}" --bert-dropout 0 --adapter-lr-factor 0.5 --max-tokens 1024
    --names "$corpora/names.jsonl"
)
held_out=(--valid "$corpora"/valid/*.jsonl --test-size 0)

# Technical prose is full of Latin words that name no one. The first model labels it.
teach "$model" "$out/prose.jsonl" 0 80000 "$data"/prose/tech_*.txt

# First everything. Sentences with rare entities teach the most, and the small corpora count twice.
prepare entities "$out/first/data" "${held_out[@]}" --keep-easy 0.15 \
    --train "$corpora"/train/*.jsonl "$corpora"/train/{cnerta,weibo}.jsonl "$out/prose.jsonl"
train_briefly "$out/first/data" "$out/first/checkpoints" 1e-3 "${UPDATES:-3400}" "${training[@]}" \
    --init-from "$model" --seed 3 --swap-rate 0.12 --layout-rate 0.25
chinese-nlp export "$out/first/checkpoints/average.pt" --out "$out/first/model"
score_validation "$out/first/model" "$out/first"

# Then the corpora that keep to MSRA's convention and mark every entity, at a lower rate.
prepare entities "$out/data" "${held_out[@]}" --keep-easy 0.4 --seed 2 \
    --train "$corpora"/train/{msra,uner,cnerta,aishell,weibo,weibo}.jsonl "$out/prose.jsonl"
train_briefly "$out/data" "$out/checkpoints" 5e-4 "${LAST_UPDATES:-1700}" "${training[@]}" \
    --init-from "$out/first/model" --seed 4 --swap-rate 0.06 --layout-rate 0.15
chinese-nlp export "$out/checkpoints/average.pt" --out "$out/model" --half

score_validation "$out/model" "$out"
score_tests "$out/model" "$data" "$out"
