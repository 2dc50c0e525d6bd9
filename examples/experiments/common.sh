# Sourced by every experiment, whose arguments are DATA, a size (cpu or paper) and OUT.
# Besides the variables of ../common.sh:
#
#   UPDATES=N    the length of every run
#
# An experiment that is run again on the same output folder skips its finished runs.
. "$(dirname "${BASH_SOURCE[0]}")/../common.sh"
usage $# DATA 'cpu|paper' OUT
data=$1 size=$2 out=$3
if [ "$size" != cpu ] && [ "$size" != paper ]; then
    echo "$0: the size must be cpu or paper, not $size" >&2
    exit 2
fi
if [ -f "$out/size" ] && [ "$(cat "$out/size")" != "$size" ]; then
    echo "$0: $out holds runs of size $(cat "$out/size"); choose another folder" >&2
    exit 2
fi
if ! python -c 'import matplotlib' 2>/dev/null; then
    echo "$0: the pictures need matplotlib: in a clone, run pip install '.[analysis]'" >&2
    exit 2
fi
mkdir -p "$out"
echo "$size" >"$out/size"

linear_decay() { # RATE UPDATES: prints flags
    echo --optimizer grouped_adam --adam-betas '(0.9,0.98)' --clip-norm 1 --lr "$1" \
        --lr-scheduler polynomial_decay --warmup-updates $(($2 / 16)) \
        --total-num-update "$2" --max-update "$2"
}

# Train on TABLE/data into TABLE/runs/NAME/SEED, and score on each TABLE/tests/*.jsonl. The
# experiment sets `job`, and the arrays `training` and `decoding` of flags that all its runs share.
run() { # TABLE NAME SEED FLAG...
    local run=$1/runs/$2/$3 checkpoint
    [ -f "$run/finished" ] && return
    local flags=("${training[@]}" --autocast --log-format json --seed "$3" "${@:4}")
    if [ "$size" = paper ]; then
        train "$1/data" "$run/checkpoints" "${flags[@]}"
        checkpoint=average.pt
    else # The rate falls to zero, so a short run is at its best when it ends.
        fit "$1/data" "$run/checkpoints" "${flags[@]}" \
            --validate-interval 1000000 --save-interval 1000000
        checkpoint=checkpoint_last.pt
    fi
    score_run "$1" "$run" "$run/checkpoints/$checkpoint"
}

# Export a checkpoint to RUN/model, and score that on each TABLE/tests/*.jsonl.
score_run() { # TABLE RUN CHECKPOINT FLAG...
    local test
    [ -f "$2/finished" ] && return
    mkdir -p "$2"
    chinese-nlp export "$3" --out "$2/model"
    for test in "$1"/tests/*.jsonl; do
        score_model "$job" "$2/model" "$test" "$2/$(basename "$test" .jsonl)" "${decoding[@]}" "${@:4}"
    done
    touch "$2/finished"
}

# Three seeds of a table's baseline show how much chance alone moves a score.
run_baseline() { # TABLE NAME FLAG...
    for seed in 1 2 3; do run "$1" "$2" $seed "${@:3}"; done
}

# Write OUT/results.md and OUT/results.png, by the Python file of the experiment's name.
report() { # ARGUMENT...
    python "${0%.sh}.py" "$out" "$@"
}
