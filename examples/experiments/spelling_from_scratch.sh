#!/usr/bin/env bash
# What the Gaussian bias is worth to Transformers that are trained from scratch, and what averaging
# and beam search add to the best of them.
#
#   WANG271K=FILE    that corpus's train.sgml, which the paper's size needs
#   SENTENCE=TEXT    the sentence of the picture of attention
. "$(dirname "$0")/common.sh"
sighan=$data/spelling/sighan_simplified cscd=$data/spelling/cscd_ns table=$out/spelling

job=spelling decoding=(--min-confidence 0.5 --no-protect-names)
training=(--task spelling_correction --arch transformer_lse --criterion spelling_cross_entropy)
if [ "$size" = paper ]; then # As in ../spelling_paper.sh.
    official=$data/spelling/sighan_official
    corpora=(
        --simplify --train "${WANG271K:?name the train.sgml of Wang271K}"
        "$official"/*/Training/*.sgml "$official"/*/SampleSet/*WithError*.txt
    )
    training+=(
        --dropout 0.1 --label-smoothing 0.1 --optimizer adam --adam-betas '(0.9,0.98)'
        --lr-scheduler inverse_sqrt --warmup-init-lr 1e-7 --lr 5e-4 --warmup-updates 4000
        --max-tokens 4096 --max-update "${UPDATES:-100000}"
    )
else # With the aligned decoder and the prior, a model need not spend its minutes learning to copy.
    updates=${UPDATES:-4000}
    python "$examples/prose_sample.py" "$data"/prose/*.txt "$data/text/everyday.txt" \
        --characters "${CHARACTERS:-5000000}" >"$out/prose.txt"
    corpora=(
        --max-length 48 --valid-size 500 --text "$out/prose.txt"
        --train "$sighan"/train201?.txt "$cscd/cscd_dev.json"
    )
    training+=(
        $(linear_decay 4e-3 "$updates") --save-interval-updates $(((updates + 19) / 20))
        --max-tokens 1024 --aligned-decoder --confusion-prior --dropout 0
        --encoder-layers 3 --decoder-layers 1 --encoder-embed-dim 160 --encoder-ffn-embed-dim 320
        --encoder-attention-heads 5 --decoder-attention-heads 5
        --encoder-normalize-before --decoder-normalize-before
        --real-per-epoch 16000 --clean-per-epoch 24000
        --error-rate 0.12 --real-error-rate 0.05 --error-excess 1.5
    )
fi

mkdir -p "$table/tests"
prepare spelling "$table/sighan15" --test "$sighan/sighan15_TestInput.txt"
prepare spelling "$table/cscd" --test "$cscd/cscd_test.json"
for test in sighan15 cscd; do cp "$table/$test/test.jsonl" "$table/tests/$test.jsonl"; done
prepare spelling "$table/data" "${corpora[@]}" --exclude "$table"/tests/*.jsonl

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
