#!/usr/bin/env bash
# Adapt a corrector to your own domain. TEXT is a file or a folder of clean text; no labels needed.
# MODEL=DIR starts from a model other than the shipped one. TEST=FILE names labelled sentences,
# which are kept out of training and scored before and after.
. "$(dirname "$0")/../common.sh"
usage $# TEXT OUT
out=$2 model=${MODEL:-spelling}

prepare spelling "$out/data" --text "$1" --valid-size 60 ${TEST:+--test "$TEST"}

train_briefly "$out/data" "$out/checkpoints" 3e-4 "${UPDATES:-100}" "${corrector[@]}" \
    --init-from "$model" --bias-lr-factor 2 --error-rate 0.06 --error-excess 2.5 --max-tokens 512

chinese-nlp export "$out/checkpoints/average.pt" --out "$out/network" --half
python "$examples/spelling/copy_reranker.py" "$model" "$out/network" --out "$out/model"
if [ -n "${TEST:-}" ]; then
    score_model spelling "$model" "$TEST" "$out/before" --min-confidence 0.5
    score_model spelling "$out/model" "$TEST" "$out/after" --min-confidence 0.5
fi
