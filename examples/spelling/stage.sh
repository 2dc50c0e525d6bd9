#!/usr/bin/env bash
# One stage of spelling/train.sh: train MODEL on, on the real pairs and a fresh sample of the text.
# Nothing in the folders of KEPT_OUT is trained on. VALID is a file of pairs, and picks the checkpoints.
. "$(dirname "$0")/../common.sh"
usage $# TEXT PAIRS KEPT_OUT VALID MODEL STAGE OUT
text=$1 pairs=$2 kept_out=$3 valid=$4 model=$5 stage=$6 out=$7

case ${SIZE:-cpu} in
cpu) # The backward pass stops halfway down, which makes a step much faster.
    characters=2000000 updates=550 rate=6e-4
    flags=(--freeze-layers 6 --max-tokens 768 --update-freq 4)
    flags+=(--real-per-epoch 5000 --clean-per-epoch 10000)
    ;;
gpu) # The real pairs are few, so they are a smaller share of a longer run.
    characters=40000000 updates=6000 rate=1e-3
    flags=(--max-tokens 16384 --real-per-epoch 10000 --clean-per-epoch 190000)
    flags+=(--synthesis-workers "${WORKERS:-12}" --stop-time-hours 0.25)
    ;;
*) echo "SIZE must be cpu or gpu" >&2 && exit 2 ;;
esac
characters=${CHARACTERS:-$characters}

mkdir -p "$out"
[ -f "$out/data/prepared.json" ] || python "$examples/prose_sample.py" "$text"/* \
    --skip $(((stage - 1) * characters)) --characters "$characters" >"$out/prose.txt"
prepare spelling "$out/data" --seed "$stage" --max-length 56 --keep-easy 0.05 --simplify \
    --train "$pairs"/* --text "$out/prose.txt" --valid "$valid" --exclude "$kept_out"/*/*

train_briefly "$out/data" "$out/checkpoints" $rate "${UPDATES:-$updates}" \
    --task spelling_correction --arch transformer_lse_plus --criterion spelling_cross_entropy \
    --init-from "$model" --slips --lse-layers 0,1 --seed $((stage + 2)) --dropout 0 \
    --base-lr-factor 0.1 --bias-lr-factor 5 --error-rate 0.05 --real-error-rate 0.015 \
    --slip-rate 0.045 --mask-rate 0.01 --error-excess 2.5 "${flags[@]}"

chinese-nlp export "$out/checkpoints/average.pt" --out "$out/model"
