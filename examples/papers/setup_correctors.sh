# Sourced by the recipes that train correctors from scratch: their data, in OUT/spelling, and the
# flags that all their runs share. They may be given the same OUT, and then share runs.
#
#   WANG271K=FILE   for size paper, that corpus's train.sgml. Without it, a stand-in is made
#   WORKERS=N       the processes that make the stand-in's errors for each run (default: 4)
#   CHARACTERS=N    how much of DATA/prose to take, at size cpu or for the stand-in
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"
sighan=$data/spelling/sighan_simplified cscd=$data/spelling/cscd_ns table=$out/spelling job=spelling

mkdir -p "$table/tests"
prepare spelling "$table/sighan15" --test "$sighan/sighan15_TestInput.txt"
prepare spelling "$table/cscd" --test "$cscd/cscd_test.json"
for test in sighan15 cscd; do cp "$table/$test/test.jsonl" "$table/tests/$test.jsonl"; done

sample_prose() { # CHARACTERS FILE...
    [ -f "$table/data/prepared.json" ] || python "$examples/prose_sample.py" \
        "$data"/prose/*.txt "${@:2}" --characters "${CHARACTERS:-$1}" >"$out/prose.txt"
}

if [ "$size" = paper ]; then
    # The defaults are the paper's. It gives no batch size or length: this is about 30 epochs.
    # From scratch grouped_adam has one rate, and makes fewer calls to the GPU than adam.
    updates=${UPDATES:-45000} averaged=yes decoding+=(--beam 8 --min-confidence 0)
    training=(--optimizer grouped_adam --max-tokens 8192 --no-epoch-checkpoints)
    if [ -n "${WANG271K:-}" ]; then
        corpora=(--train "$WANG271K")
    else # The stand-in: that corpus's sample, and prose with synthetic errors at its rate.
        sample_prose 11500000
        corpora=(--text "$out/prose.txt" --train "$data/spelling/wang271k_sample/pairs.tsv")
        training+=(--error-rate 0.035 --clean-share 0 --synthesis-workers "${WORKERS:-4}")
        note="They learnt from a stand-in for Wang271K, so the paper's scores are not comparable."
    fi
    official=$data/spelling/sighan_official
    corpora+=("$official"/*/Training/*.sgml "$official"/*/SampleSet/*WithError*.txt --simplify)
    keep_for_good corpus "${WANG271K:+Wang271K}"
else # With the aligned decoder and the prior, a model need not spend its minutes learning to copy.
    sample_prose 5000000 "$data/text/everyday.txt"
    corpora=(--max-length 48 --text "$out/prose.txt")
    corpora+=(--train "$sighan"/train201?.txt "$cscd/cscd_dev.json")
    updates=${UPDATES:-4000} decoding+=(--min-confidence 0.5)
    training=(
        $(linear_decay 4e-3) --save-interval-updates $(((updates + 19) / 20)) --max-tokens 1024
        --aligned-decoder --confusion-prior --dropout 0 --label-smoothing 0
        --encoder-layers 3 --decoder-layers 1 --encoder-embed-dim 160 --encoder-ffn-embed-dim 320
        --encoder-attention-heads 5 --decoder-attention-heads 5
        --encoder-normalize-before --decoder-normalize-before
        --real-per-epoch 16000 --clean-per-epoch 24000
        --error-rate 0.12 --real-error-rate 0.05 --error-excess 1.5
    )
fi
prepare spelling "$table/data" "${corpora[@]}" --valid-size 500 --exclude "$table"/tests/*.jsonl
decoding+=(--no-protect-names) training+=(--arch transformer_lse) plus=(--arch transformer_lse_plus)
