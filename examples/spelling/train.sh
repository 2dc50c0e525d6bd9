#!/usr/bin/env bash
# Train a corrector on, and fit its reranker. Run it again to go on from where it stopped.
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
. "$(dirname "$0")/../common.sh"
usage $# TEXT PAIRS OUT
text=$1 pairs=$2 out=$3 model=${MODEL:-spelling} held_out=${HELD_OUT:-$3/held-out}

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
    bash "$examples/spelling/stage.sh" "$text" "$pairs" "$out/kept-out" "$out/valid/valid.jsonl" \
        "$model" "$stage" "$out/stage-$stage"
    model=$out/stage-$stage/model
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
    --counts "$out/counts.safetensors" --min-confidence 0.75 --min-suspect-confidence 0.55 \
    --out "$out/model"
