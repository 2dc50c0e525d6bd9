#!/usr/bin/env bash
# What the Gaussian bias, the decoder's layer and the prior each add to a warm-started LSE+.
# The paper has no such table, so its size stands for a long run on all the data.
. "$(dirname "$0")/common.sh"
sighan=$data/spelling/sighan_simplified table=$out/spelling job=spelling

if [ "$size" = paper ]; then
    corpora=(--text "$data"/text/{wikipedia,laws,textbook,everyday}.txt)
    updates=${UPDATES:-10000}
    training=($(linear_decay 7e-4) --max-tokens 2048)
else
    corpora=(--keep-easy 0 --max-length 44 --valid-size 50)
    updates=${UPDATES:-160}
    training=($(linear_decay 1e-3) --max-tokens 320)
fi
training+=("${warm_corrector[@]}") decoding+=(--min-confidence 0.5 --no-protect-names)

prepare spelling "$table/data" "${corpora[@]}" --test "$sighan/sighan15_TestInput.txt" \
    --train "$sighan"/train201?.txt "$data/spelling/cscd_ns/cscd_dev.json"
mkdir -p "$table/tests"
cp "$table/data/test.jsonl" "$table/tests/sighan15.jsonl"

run whole "$seeds" --confusion-prior
run no-bias 1 --confusion-prior --lse-bias none
run no-decoder 1 --confusion-prior --decoder-layers 0
run no-prior 1
report
