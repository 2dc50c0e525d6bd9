#!/usr/bin/env bash
# Add an inner level to a trained tagger, for `tag --nested`. Its flat output stays as it is.
. "$(dirname "$0")/entities/common.sh"
usage $# DATA MODEL OUT
out=$3
convert_corpora "$1" "$out"

# Only the insides of names are learned, so a little context is enough. cnerta counts twice,
# because it alone marks every inner name.
prepare entities "$out/data" --max-length 24 --test-size 0 --valid "$corpora/valid/cnerta.jsonl" \
    --train "$corpora"/train/{cnerta,cnerta,pku}.jsonl

train_briefly "$out/data" "$out/checkpoints" 4e-3 "${UPDATES:-600}" "${tagger[@]}" --inner-only \
    --init-from "$2" --bert-dropout 0 --max-tokens 512 \
    --names "$corpora/names.jsonl" --swap-rate 0.1 --layout-rate 0.4

chinese-nlp export "$out/checkpoints/average.pt" --out "$out/model" --half
score_model entities "$out/model" "$corpora/valid/cnerta.jsonl" "$out/valid-cnerta" --nested
