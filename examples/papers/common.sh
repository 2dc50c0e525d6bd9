# Sourced by every recipe here. Their arguments are DATA, a size (cpu or paper) and OUT.
# A recipe that is run again skips its finished runs, and resumes the others.
#
#   UPDATES=N          the length of every run. Raise it later to train the same runs on
#   MINUTES=N          stop training after this long. 0 only prepares the data
#   MODELS='NAME...'   train only these rows of the table
#   SEEDS='1 2 3'      the seeds of the baseline
#   JOBS=N             how many runs share the GPU at a time (default: 1)
. "$(dirname "${BASH_SOURCE[0]}")/../common.sh"
usage $# DATA 'cpu|paper' OUT
data=$1 size=$2 out=$3 papers=$examples/papers note='' running=() names=() began=$(date +%s)
seeds=${SEEDS:-1 2 3} # Several seeds of a baseline show how much chance alone moves a score.

refuse() { # REASON
    echo "$0: $1" >&2
    exit 2
}

keep_for_good() { # SETTING VALUE: all runs in OUT must share it
    [ -f "$out/$1" ] || echo "$2" >"$out/$1"
    [ "$(<"$out/$1")" = "$2" ] || refuse "$out holds runs of another $1; choose another folder"
}

[[ $size == cpu || $size == paper ]] || refuse "the size must be cpu or paper, not $size"
[[ ${MINUTES:-0} =~ ^(0|[1-9][0-9]*)$ ]] || refuse "MINUTES must be a whole number, not $MINUTES"
[[ ${JOBS:-1} =~ ^[1-9][0-9]*$ ]] || refuse "JOBS must be a positive number, not $JOBS"
mkdir -p "$out"
keep_for_good size "$size"
: >"$out/unfinished"
trap wait EXIT # If one run fails, the others are not left behind.

decoding=()
if [ "$size" = paper ] && python -c 'import torch; exit(not torch.cuda.is_available())'; then
    decoding=(--device cuda)
fi

# The rate falls to zero, so such a run is at its best when it ends, and is validated only there.
linear_decay() { # RATE: prints flags
    echo --optimizer grouped_adam --adam-betas '(0.9,0.98)' --clip-norm 1 --lr "$1" \
        --lr-scheduler polynomial_decay --warmup-updates $((updates / 16)) \
        --total-num-update "$updates" --validate-interval 1000000 --save-interval 1000000
}

# Train on TABLE/data into TABLE/runs/NAME/SEED, and score on each TABLE/tests/*.jsonl. The recipe
# sets `table`, `job`, `updates`, the array `training`, and `averaged` to score the five best.
run() { # NAME SEEDS FLAG...
    names+=("$1")
    [[ " ${MODELS:-$1} " == *" $1 "* ]] || return 0
    echo "$updates" >"$table/updates"
    for seed in $2; do
        [ ${#running[@]} -lt "${JOBS:-1}" ] || wait_for_oldest
        (trap - INT && train_and_score "$table/runs/$1/$seed" --seed "$seed" "${@:3}") &
        running+=($!)
    done
}

saved_updates() { # RUN
    grep -sao 'Saved checkpoint .* @ [0-9]*' "$1/checkpoints/train.log" |
        awk '{ n = $NF } END { print n + 0 }' || true
}

train_and_score() { # RUN FLAG...
    local checkpoints=$1/checkpoints limit=() left=$((began + 60 * ${MINUTES:-0} - $(date +%s)))
    grep -qsx "$updates" "$1/finished" && return
    if [ "$(saved_updates "$1")" -lt "$updates" ] && [[ -z ${MINUTES:-} || $left -gt 0 ]]; then
        [ -z "${MINUTES:-}" ] || limit=(--stop-time-hours "$(python "$papers/runs.py" "$1" $left)")
        fit "$table/data" "$checkpoints" "${training[@]}" --max-update "$updates" "${limit[@]}" \
            --autocast --distributed-world-size 1 --log-format json "${@:2}"
    fi
    if [ "$(saved_updates "$1")" -ne "$updates" ]; then
        echo "- $1: $(saved_updates "$1") of $updates updates" >>"$out/unfinished"
    elif [ -n "${averaged:-}" ]; then
        chinese-nlp average "$checkpoints" --best 5 --out "$checkpoints/average.pt"
        score_run "$1" "$checkpoints/average.pt"
    else
        score_run "$1" "$checkpoints/checkpoint_last.pt"
    fi
}

# Export a checkpoint to RUN/model, and score that on each TABLE/tests/*.jsonl.
score_run() { # RUN CHECKPOINT FLAG...
    grep -qsx "$updates" "$1/finished" && return
    chinese-nlp export "$2" --out "$1/model"
    for test in "$table"/tests/*.jsonl; do
        score_model "$job" "$1/model" "$test" "$1/$(basename "$test" .jsonl)" \
            "${decoding[@]}" "${@:3}"
    done
    echo "$updates" >"$1/finished"
}

wait_for_oldest() {
    wait "${running[0]}"
    running=("${running[@]:1}")
}

# Wait for all runs. If time ran out for any, say how far each has come, and end the recipe.
finish_runs() {
    while [ ${#running[@]} -gt 0 ]; do wait_for_oldest; done
    for name in ${MODELS:-}; do
        [[ " ${names[*]} " == *" $name "* ]] || refuse "MODELS: $name is none of ${names[*]}"
    done
    [ -s "$out/unfinished" ] || return 0
    echo "**Not finished.** Run the same command again to go on." |
        cat - "$out/unfinished" | tee "$out/results.md"
    exit
}

# Write OUT/results.md and the pictures, by the function of report.py that has the recipe's name.
report() { # ARGUMENT...
    finish_runs
    printf 'Each run has %s updates. %s\n\n' "$updates" "$note" >"$out/results.md"
    python "$papers/report.py" "$(basename "$0" .sh)" "$out" "$@" | tee -a "$out/results.md"
}
