#!/usr/bin/env bash
# The spelling paper's table: what the Gaussian bias is worth to Transformers that are trained from
# scratch, and what averaging and beam search add. SENTENCE=TEXT is for the picture of attention.
. "$(dirname "$0")/setup_correctors.sh"

run Transformer "$seeds" --lse-bias none
if [ "$size" = paper ]; then
    run LSE-encoder 1 --lse-bias encoder
    run LSE-decoder 1 --lse-bias decoder
fi
run LSE 1
run LSE+ 1 "${plus[@]}"
run LSE-local 1 --local-start
run LSE+-local 1 --local-start "${plus[@]}"
run fixed-local 1 --fixed-bias
finish_runs

# Score the best row's last checkpoint and the mean of its five best, with and without a beam.
best=$table/runs/$(python "$papers/report.py" best "$table" "${names[@]}")
chinese-nlp average "$best/1/checkpoints" --best 5 --out "$best/1/checkpoints/average.pt"
for checkpoint in checkpoint_last average; do
    for beam in 1 8; do
        score_run "$best-$checkpoint-beam-$beam/1" "$best/1/checkpoints/$checkpoint.pt" --beam $beam
    done
done
report "${SENTENCE:-我现在正在提球}" "${names[@]}"
