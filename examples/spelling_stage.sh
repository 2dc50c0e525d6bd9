#!/usr/bin/env bash
# One stage of the shipped corrector: train MODEL on, on real pairs and a fresh sample of prose.
# HELD_OUT is a folder of *.jsonl files that must never be trained on: see spelling_shipped.sh.
. "$(dirname "$0")/common.sh"
usage $# DATA HELD_OUT MODEL STAGE OUT
data=$1 held_out=$2 model=$3 stage=$4 out=$5
sighan=$data/spelling/sighan_simplified cscd=$data/spelling/cscd_ns
wang=$data/spelling/wang271k_sample/pairs.tsv
characters=${CHARACTERS:-2000000}

mkdir -p "$out"
python "$examples/prose_sample.py" "$data"/prose/*.txt "$data/text/everyday.txt" \
    --skip $(((stage - 1) * characters)) --characters $characters >"$out/prose.txt"

# Native writers' errors are what the model is for, so the Midu pairs are named twice.
prepare spelling "$out/data" --seed "$stage" --max-length 56 --keep-easy 0.1 \
    --train "$sighan"/train201?.txt "$cscd/cscd_dev.json" "$wang" \
    "$data"/slips/midu_*.train.tsv "$data"/slips/midu_*.train.tsv --text "$out/prose.txt" \
    --valid "$held_out/mixed.jsonl" \
    --exclude "$held_out"/*.jsonl "$sighan/sighan15_TestInput.txt" "$cscd/cscd_test.json" \
    "$data"/spelling/ecspell/*.test "$data"/slips/{midu_preliminary.dev,*.test}.tsv

train_briefly "$out/data" "$out/checkpoints" 6e-4 "${UPDATES:-1500}" \
    --task spelling_correction --arch transformer_lse_plus --criterion spelling_cross_entropy \
    --init-from "$model" --slips --seed $((stage + 2)) --dropout 0 \
    --base-lr-factor 0.1 --bias-lr-factor 5 --real-per-epoch 1600 --clean-per-epoch 12400 \
    --error-rate 0.055 --real-error-rate 0.02 --slip-rate 0.04 --mask-rate 0.01 \
    --error-excess 2.5 --max-tokens 640

chinese-nlp export "$out/checkpoints/average.pt" --out "$out/model"
