#!/usr/bin/env bash
# A tagger for your own labels, started from the shipped one (or from MODEL=DIR).
# CORPUS is in any format of docs/data.md. Its labels are added to the model's own;
# with TRAIN_FLAGS=--fresh-labels they replace them.
. "$(dirname "$0")/../common.sh"
usage $# CORPUS OUT
out=$2

prepare entities "$out/data" --train "$1"

train_briefly "$out/data" "$out/checkpoints" 2e-3 "${UPDATES:-400}" \
    --task entity_tagging --arch bert_bigru_mha_crf --criterion crf_likelihood \
    --init-from "${MODEL:-entities}" --bert-dropout 0 --adapter-lr-factor 0.25 --max-tokens 512

chinese-nlp export "$out/checkpoints/average.pt" --out "$out/model" --half
python "$examples/corpus_text.py" entities "$out/data/test.jsonl" |
    chinese-nlp tag --model "$out/model" --format jsonl >"$out/test.jsonl"
chinese-nlp score entities --gold "$out/data/test.jsonl" --pred "$out/test.jsonl" \
    --gold-labels-only | tee "$out/test.score"
