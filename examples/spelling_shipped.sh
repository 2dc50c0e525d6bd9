#!/usr/bin/env bash
# The shipped corrector: the CPU recipe, and then a second run from its model folder.
. "$(dirname "$0")/common.sh"
usage $# DATA OUT
out=$2

TRAIN_FLAGS="--max-window 12 --unbiased-ends ${TRAIN_FLAGS:-}" \
    bash "$(dirname "$0")/spelling_cpu.sh" "$1" "$out/first"
chinese-nlp export "$out/first/checkpoints/average.pt" --out "$out/first/model"

# The second run sees the real pairs once more, among five times as much clean text.
train_briefly "$out/first/data" "$out/checkpoints" 7e-4 "${UPDATES:-1500}" \
    --task spelling_correction --arch transformer_lse_plus --criterion spelling_cross_entropy \
    --init-from "$out/first/model" --seed 2 --dropout 0 --base-lr-factor 0.1 --bias-lr-factor 5 \
    --clean-per-epoch 31000 --error-rate 0.07 --real-error-rate 0.025 --error-excess 2.5 \
    --max-tokens 768

# The default threshold is chosen on $out/first/held-out/valid.jsonl: see docs/results.md.
chinese-nlp export "$out/checkpoints/average.pt" --out "$out/model" --half --min-confidence 0.8
