#!/usr/bin/env bash
# Train a corrector further, in stages, and fit its reranker. OUT/model is the result.
#
# TEXT is a folder of clean text: a file or a folder for each genre, one sentence a line, shuffled.
# PAIRS is a folder of real errors with their corrections. A file that is there twice counts twice.
# The files may have any names, and any format that `chinese-nlp prepare` reads.
#
#   MODEL=DIR      the model folder to start from (default: the shipped one)
#   SIZE=cpu|gpu   a stage of about 85 minutes on one core, or of 15 on one GPU
#   FIRST_STAGE=N, STAGES=N    the first and the last stage. Each takes text that no earlier one did
#   HELD_OUT=DIR   pairs that MODEL has never seen, for the reranker (default: cut from PAIRS)
#   DOCUMENTS=DIR  for a file of HELD_OUT, the text that it comes from, under the same stem
#   EXCLUDE=DIR    test sets, whose sentences are not trained on
#   WORDS=DIR      lists of more words for the counts, one at the start of each line
#   WELL_EDITED='FILE...'      the text on which false alarms are learnt (default: all)
#   SPECIALIST='DIR...'        documents whose jargon is learnt as right too
. "$(dirname "$0")/../common.sh"
usage $# TEXT PAIRS OUT
text=$1 pairs=$2 out=$3 model=${MODEL:-spelling} held_out=${HELD_OUT:-$3/held-out}

case ${SIZE:-cpu} in
cpu) # The backward pass stops halfway down, which makes a step much faster.
    characters=${CHARACTERS:-2000000} updates=550 rate=6e-4
    flags=(--freeze-layers 6 --max-tokens 768 --update-freq 4)
    flags+=(--real-per-epoch 5000 --clean-per-epoch 10000)
    ;;
gpu) # The real pairs are few, so they are a smaller share of a longer run.
    characters=${CHARACTERS:-40000000} updates=6000 rate=1e-3
    flags=(--max-tokens 16384 --real-per-epoch 10000 --clean-per-epoch 190000)
    flags+=(--synthesis-workers "${WORKERS:-12}" --stop-time-hours 0.25)
    ;;
*) echo "SIZE must be cpu or gpu" >&2 && exit 2 ;;
esac

if [ -z "${HELD_OUT:-}" ]; then
    prepare spelling "$out/cut" --train "$pairs"/*
    mkdir -p "$held_out" && cp "$out/cut/valid.jsonl" "$held_out"
fi
prepare spelling "$out/valid" --train "$held_out"/* --valid-size 200 --simplify
rm -rf "$out/kept-out" && mkdir "$out/kept-out" && cp -RL "$held_out" "$out/kept-out/held-out"
[ -z "${EXCLUDE:-}" ] || cp -RL "$EXCLUDE" "$out/kept-out/tests"

# Each stage forgets a little of what the one before it knew, and their mean keeps more of both.
stages=()
[ "${FIRST_STAGE:-1}" -eq 1 ] || stages=("$model") # It is an earlier stage itself.
for stage in $(seq "${FIRST_STAGE:-1}" "${STAGES:-${FIRST_STAGE:-1}}"); do
    run=$out/stage-$stage && mkdir -p "$run"
    [ -f "$run/data/prepared.json" ] || python "$examples/prose_sample.py" "$text"/* \
        --skip $(((stage - 1) * characters)) --characters "$characters" >"$run/prose.txt"
    prepare spelling "$run/data" --seed "$stage" --max-length 56 --keep-easy 0.05 --simplify \
        --train "$pairs"/* --text "$run/prose.txt" --valid "$out/valid/valid.jsonl" \
        --exclude "$out"/kept-out/*/*
    train_briefly "$run/data" "$run/checkpoints" $rate "${UPDATES:-$updates}" "${corrector[@]}" \
        --init-from "$model" --slips --lse-layers 0,1 --seed $((stage + 2)) --bias-lr-factor 5 \
        --error-rate 0.05 --real-error-rate 0.015 --slip-rate 0.045 --mask-rate 0.01 \
        --error-excess 2.5 "${flags[@]}"
    chinese-nlp export "$run/checkpoints/average.pt" --out "$run/model"
    model=$run/model
    stages+=("$model")
done
python "$examples/average_models.py" "${stages[@]}" --out "$out/mean"
chinese-nlp export "$out/mean" --out "$out/half" --half

[ -f "$out/counts.safetensors" ] || python "$examples/count_words.py" "$text"/* \
    ${WORDS:+--words "$WORDS"/*} --out "$out/counts.safetensors"

# The typos of text that is not well edited would count as false alarms.
well_edited=("$text"/*)
[ -z "${WELL_EDITED:-}" ] || well_edited=($WELL_EDITED)
mkdir -p "$out/clean"
for genre in "${well_edited[@]}"; do
    python "$examples/prose_sample.py" "$genre" --held-out 0 200 >"$out/clean/$(basename "$genre")"
done
python "$examples/prose_sample.py" "${well_edited[@]}" --held-out 0 60 >"$out/to-plant-in.txt"
python "$examples/spelling/fit_reranker.py" "$out/half" "$held_out"/* "$out"/clean/* \
    --documents "${well_edited[@]}" ${DOCUMENTS:+"$DOCUMENTS"/*} --plant-in "$out/to-plant-in.txt" \
    --counts "$out/counts.safetensors" --min-confidence 0.75 --min-suspect-confidence 0.52 \
    --specialist ${SPECIALIST:-} --out "$out/model"
