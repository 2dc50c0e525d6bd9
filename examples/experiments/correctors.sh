# Sourced by the experiments that train correctors from scratch: their data, in OUT/spelling, and
# the flags that all their runs share. They may be given the same OUT, and then share runs.
#
#   WANG271K=FILE    that corpus's train.sgml, which the paper's size needs
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"
sighan=$data/spelling/sighan_simplified cscd=$data/spelling/cscd_ns table=$out/spelling

job=spelling decoding=(--min-confidence 0.5 --no-protect-names)
training=(--task spelling_correction --arch transformer_lse --criterion spelling_cross_entropy)
if [ "$size" = paper ]; then # As in ../spelling_paper.sh.
    official=$data/spelling/sighan_official
    corpora=(
        --simplify --train "${WANG271K:?name the train.sgml of Wang271K}"
        "$official"/*/Training/*.sgml "$official"/*/SampleSet/*WithError*.txt
    )
    training+=("${spelling_paper[@]}" --max-tokens 4096 --max-update "${UPDATES:-100000}")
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
