#!/usr/bin/env bash
# The LSE paper's table and its picture of attention: five Transformers, trained from scratch.
#
#   WANG271K=FILE    that corpus's train.sgml, which the paper's size needs
#   SENTENCE=TEXT    the sentence of the picture
. "$(dirname "$0")/common.sh"
sighan=$data/spelling/sighan_simplified table=$out/spelling

job=spelling decoding=(--min-confidence 0 --no-protect-names)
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
    decoding+=(--beam 8)
else # With the aligned decoder and the prior, a model need not spend its minutes learning to copy.
    corpora=(
        --max-length 64 --valid-size 500 --train "$sighan"/train201?.txt
        "$data/spelling/cscd_ns/cscd_dev.json" "$data/spelling/wang271k_sample/pairs.tsv"
    )
    training+=(
        $(linear_decay 3e-3 "${UPDATES:-2500}") --max-tokens 768 --aligned-decoder --confusion-prior
        --encoder-layers 2 --decoder-layers 2 --encoder-embed-dim 128 --encoder-ffn-embed-dim 256
        --encoder-attention-heads 4 --decoder-attention-heads 4 --dropout 0
        --real-error-rate 0.04 --error-excess 1.5
    )
fi

prepare spelling "$table/sighan15" --test "$sighan/sighan15_TestInput.txt"
prepare spelling "$table/data" "${corpora[@]}" --test-size 3000 \
    --exclude "$table/sighan15/test.jsonl"
mkdir -p "$table/tests"
cp "$table/sighan15/test.jsonl" "$table/tests/sighan15.jsonl"
cp "$table/data/test.jsonl" "$table/tests/held-out.jsonl"

run_baseline "$table" Transformer --lse-bias none
run "$table" LSE-encoder 1 --lse-bias encoder
run "$table" LSE-decoder 1 --lse-bias decoder
run "$table" LSE 1
run "$table" LSE+ 1 --arch transformer_lse_plus
report

python "$examples/experiments/attention_picture.py" "$out/attention.png" "${SENTENCE:-我现在正在提球}" \
    "No bias=$table/runs/Transformer/1/model" "LSE=$table/runs/LSE/1/model" \
    "LSE+=$table/runs/LSE+/1/model"
