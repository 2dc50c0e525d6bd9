#!/usr/bin/env bash
# The shipped corrector: the CPU recipe, and then a second run from its model folder.
. "$(dirname "$0")/common.sh"
usage $# DATA OUT
out=$2

bash "$(dirname "$0")/spelling_cpu.sh" "$1" "$out/first"
chinese-nlp export "$out/first/checkpoints/average.pt" --out "$out/first/model"

# Another seed gives other clean text and other errors. At the first run's rate the gates of the
# Gaussian bias hardly open, so here they get a higher one.
train_briefly "$out/first/data" "$out/checkpoints" 5e-4 "${UPDATES:-700}" \
    --task spelling_correction --arch transformer_lse_plus --criterion spelling_cross_entropy \
    --init-from "$out/first/model" --seed 2 --dropout 0 --base-lr-factor 0.1 --gate-lr-factor 40 \
    --clean-per-epoch 8500 --error-rate 0.06 --real-error-rate 0.025 --error-excess 2.5 \
    --max-tokens 768

# On held-out data, the mean of both runs' validated checkpoints beats the second run's alone.
mkdir -p "$out/both"
ln -f "$out"/checkpoints/checkpoint*.pt "$out/both"
for path in "$out"/first/checkpoints/checkpoint*.pt; do
    ln -f "$path" "$out/both/checkpoint_first_${path##*/}"
done
chinese-nlp average "$out/both" --best 12 --out "$out/average.pt"

# The default threshold is chosen on $out/first/held-out/valid.jsonl: see docs/results.md.
chinese-nlp export "$out/average.pt" --out "$out/model" --half --min-confidence 0.85
