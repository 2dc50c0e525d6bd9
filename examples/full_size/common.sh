# Sourced by both papers' full-size recipes. They want one GPU, and use no network.
# Besides the variables of ../common.sh:
#
#   MINUTES=N          the limit of this call, scoring included (default: none). 0 only prepares the data
#   UPDATES=N          the length of a whole run
#   MODELS='NAME...'   the rows of the table
#   JOBS=N             how many of them share the GPU at a time (default: all)
began=$(date +%s)
export HF_HUB_OFFLINE=1 OMP_NUM_THREADS=${OMP_NUM_THREADS:-2}
. "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

refuse() { # REASON
    echo "$0: $1" >&2
    exit 2
}

[[ ${MINUTES:-0} =~ ^(0|[1-9][0-9]*)$ ]] || refuse "MINUTES must be a whole number, not $MINUTES"

# Fills the array `models` with NAME=FLAGS. The recipe's `flags_of NAME` knows the names.
choose_models() { # DEFAULT-NAME...
    local name flags
    models=()
    for name in ${MODELS:-$*}; do
        flags=$(flags_of "$name") || refuse "MODELS: there is no $name; the names are in this script"
        models+=(--model "$name=$flags")
    done
}

# Train the models on OUT/data into OUT/NAME, for as long as time allows, and write OUT/results.md.
compare() { # JOB TEST OUT OPTION-OF-COMPARE.PY... --flags FLAG-OF-FAIRSEQ-TRAIN...
    python "$examples/corpus_text.py" "$1" "$2" >"$3/test.txt"
    [ "${MINUTES:-}" != 0 ] || return 0
    python "$examples/full_size/compare.py" --user-dir "$plugin" "${models[@]}" \
        ${JOBS:+--jobs "$JOBS"} ${MINUTES:+--deadline $((began + 60 * MINUTES))} "$@" \
        --autocast --distributed-world-size 1 --num-workers 0 --no-epoch-checkpoints \
        --best-checkpoint-metric f1 --maximize-best-checkpoint-metric \
        --log-format simple --log-interval 50 ${TRAIN_FLAGS:-}
}
