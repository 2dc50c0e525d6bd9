#!/usr/bin/env bash
# The spelling paper's table: LSE and LSE+ against the plain Transformer, from scratch, at the
# paper's size, on SIGHAN15. common.sh lists more variables.
#
#   WANG271K=FILE   that corpus's train.sgml. Without it, a stand-in is made from DATA/prose
#   CHARACTERS=N    the size of the stand-in (default: about that of Wang271K)
. "$(dirname "$0")/common.sh"
usage $# DATA OUT
data=$1 out=$2 official=$1/spelling/sighan_official stand_in=$2/stand-in.jsonl

flags_of() { # NAME
    case $1 in
    Transformer) echo --arch transformer_lse --lse-bias none ;;
    LSE) echo --arch transformer_lse ;;
    LSE+) echo --arch transformer_lse_plus ;;
    LSE-encoder | LSE-decoder) echo --arch transformer_lse --lse-bias "${1#LSE-}" ;;
    LSE-local | LSE+-local) echo "$(flags_of "${1%-local}")" --local-start ;;
    *) return 1 ;;
    esac
}
choose_models Transformer LSE LSE+

test=$data/spelling/sighan_simplified/sighan15_TestInput.txt
real=(
    --simplify --valid-size 500 --test "$test"
    --train "$official"/*/Training/*.sgml "$official"/*/SampleSet/*WithError*.txt
)
if [ -n "${WANG271K:-}" ]; then
    [ ! -f "$stand_in" ] || refuse "$out holds runs on a stand-in for Wang271K; choose another folder"
    prepare spelling "$out/data" "${real[@]}" "$WANG271K"
elif [ ! -f "$out/data/prepared.json" ]; then
    prepare spelling "$out/real" "${real[@]}" "$data/spelling/wang271k_sample/pairs.tsv"
    if [ ! -f "$stand_in" ]; then
        python "$examples/prose_sample.py" "$data"/prose/*.txt \
            --characters "${CHARACTERS:-11500000}" >"$out/prose.txt"
        python "$examples/full_size/stand_in.py" "$out/real" "$out/prose.txt" "$stand_in"
    fi
    prepare spelling "$out/data" --train "$out/real/train.jsonl" "$stand_in" \
        --valid "$out/real/valid.jsonl" --test "$test"
fi
corpus=Wang271K
[ ! -f "$stand_in" ] || corpus="a stand-in for Wang271K"

# The paper gives neither its batch size nor its length: this is about 30 epochs. From scratch,
# grouped_adam has one rate for all, and takes fewer calls to the GPU than fairseq's adam.
compare spelling "$test" "$out" --title "SIGHAN15, after training on SIGHAN and $corpus" \
    --updates "${UPDATES:-45000}" --average 5 --flags \
    "${spelling_paper[@]}" --optimizer grouped_adam --max-tokens 8192 --keep-best-checkpoints 5
