#!/usr/bin/env bash
# Train a tagger on, at both levels, with the modern corpora and with made-up lists and forms.
. "$(dirname "$0")/entities/common.sh"
usage $# DATA MODEL OUT
data=$1 model=$2 out=$3
convert_corpora "$data" "$out"
mkdir -p "$out"

# Technical prose is full of Latin words that name no one. The first model labels it.
teach "$model" "$out/prose.jsonl" \
    python "$examples/prose_sample.py" "$data"/prose/tech_*.txt --characters 80000

# Sentences with rare entities teach the most, and the small corpora count twice.
prepare entities "$out/data" --valid "$corpora"/valid/*.jsonl --test-size 0 --keep-easy 0.15 \
    --train "$corpora"/train/*.jsonl "$corpora"/train/{cnerta,weibo}.jsonl "$out/prose.jsonl"

train_briefly "$out/data" "$out/checkpoints" 1e-3 "${UPDATES:-1500}" "${tagger[@]}" \
    --init-from "$model" --seed 3 --bert-dropout 0 --adapter-lr-factor 0.5 --max-tokens 1024 \
    --names "$corpora/names.jsonl" --swap-rate 0.12 --layout-rate 0.25

chinese-nlp export "$out/checkpoints/average.pt" --out "$out/model" --half
score_validation "$out/model" "$out"
score_tests "$out/model" "$data" "$out"
