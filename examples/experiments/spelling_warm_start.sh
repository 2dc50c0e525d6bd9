#!/usr/bin/env bash
# What the Gaussian bias, the decoder's layer and the prior each add to a warm-started LSE+.
# The paper has no such table, so its size stands for a long run on all the data.
. "$(dirname "$0")/common.sh"
sighan=$data/spelling/sighan_simplified table=$out/spelling

if [ "$size" = paper ]; then
    corpora=(--text "$data"/text/{wikipedia,laws,textbook,everyday}.txt)
    training=($(linear_decay 7e-4 "${UPDATES:-10000}") --max-tokens 2048)
else
    corpora=(--keep-easy 0 --max-length 44 --valid-size 50)
    training=($(linear_decay 1e-3 "${UPDATES:-160}") --max-tokens 320)
fi
job=spelling decoding=(--min-confidence 0.5 --no-protect-names)
training+=( # The model of ../spelling/warm_start.sh.
    --task spelling_correction --arch transformer_lse_plus --criterion spelling_cross_entropy
    --warm-start "$BASE" --adapter-rank 16 --base-lr-factor 0.1 --relative-centre
    --aligned-decoder --dropout 0 --decoder-layers 1
    --decoder-embed-dim 256 --decoder-ffn-embed-dim 512 --decoder-attention-heads 4
    --error-rate 0.06 --real-error-rate 0.025 --error-excess 2.5
)

prepare spelling "$table/data" "${corpora[@]}" --test "$sighan/sighan15_TestInput.txt" \
    --train "$sighan"/train201?.txt "$data/spelling/cscd_ns/cscd_dev.json"
mkdir -p "$table/tests"
cp "$table/data/test.jsonl" "$table/tests/sighan15.jsonl"

run_baseline "$table" whole --confusion-prior
run "$table" no-bias 1 --confusion-prior --lse-bias none
run "$table" no-decoder 1 --confusion-prior --decoder-layers 0
run "$table" no-prior 1
report
