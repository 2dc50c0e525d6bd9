#!/usr/bin/env bash
# What the Gaussian bias is worth to Transformers that are trained from scratch, and what averaging
# and beam search add to the best of them.
#
#   SENTENCE=TEXT    the sentence of the picture of attention
. "$(dirname "$0")/correctors.sh"

plus=(--arch transformer_lse_plus)
run_baseline "$table" Transformer --lse-bias none
if [ "$size" = paper ]; then
    run "$table" LSE-encoder 1 --lse-bias encoder
    run "$table" LSE-decoder 1 --lse-bias decoder
fi
run "$table" LSE 1
run "$table" LSE+ 1 "${plus[@]}"
run "$table" LSE-local 1 --local-start
run "$table" LSE+-local 1 --local-start "${plus[@]}"
run "$table" fixed-local 1 --fixed-bias

# Score the best variant's last checkpoint and the average of its five best, with and without a beam.
best=$table/runs/$(python "$examples/experiments/best_variant.py" "$table")/1/checkpoints
chinese-nlp average "$best" --best 5 --out "$best/average.pt"
for checkpoint in checkpoint_last average; do
    for beam in 1 8; do
        score_run "$table" "$table/runs/$checkpoint-beam-$beam/1" "$best/$checkpoint.pt" --beam $beam
    done
done
report

python "$examples/experiments/attention_picture.py" "$out/attention.png" "${SENTENCE:-我现在正在提球}" \
    "No bias=$table/runs/Transformer/1/model" "LSE=$table/runs/LSE/1/model" \
    "LSE, local start=$table/runs/LSE-local/1/model" \
    "LSE+, local start=$table/runs/LSE+-local/1/model"
