# Sourced by every recipe. The commands come from the PATH, or else from the clone's .venv,
# into which they are first installed.
#
#   BASE=name-or-folder    the pretrained BERT
#   TRAIN_FLAGS='...'      flags for fairseq-train that override the recipe's
#   PREPARE_FLAGS='...'    the same for chinese-nlp prepare
#
# A recipe that is run again on the same output folder goes on from its last checkpoint.
set -euo pipefail

examples=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
if ! { command -v chinese-nlp && command -v fairseq-train; } >/dev/null; then
    . "$examples/../scripts/environment.sh"
    # The papers' recipes draw pictures.
    if [ "$(dirname "$0")" -ef "$examples/papers" ]; then set_up analysis; else set_up fairseq; fi
fi
# After an editable install, fairseq does not find the plugin by its bare name.
plugin=$(python -c 'import chinese_nlp_plugin as plugin; print(plugin.__path__[0])')

BASE=${BASE:-google-bert/bert-base-chinese}
export PYTHONWARNINGS=ignore
# Keep freed memory in the process: on a CPU, mapping it afresh at each step is slow.
export MALLOC_MMAP_THRESHOLD_=1073741824 MALLOC_TRIM_THRESHOLD_=4294967296

# For fairseq-train: a corrector on BERT, and the architecture with which a new one starts.
corrector=(--arch transformer_lse_plus --label-smoothing 0 --dropout 0 --base-lr-factor 0.1)
warm_corrector=(
    "${corrector[@]}" --warm-start "$BASE" --adapter-rank 16 --relative-centre --aligned-decoder
    --decoder-layers 1 --decoder-embed-dim 256 --decoder-ffn-embed-dim 512
    --decoder-attention-heads 4 --error-rate 0.06 --real-error-rate 0.025 --error-excess 2.5
)

usage() { # ARGUMENTS-GIVEN ARGUMENT-NAME...
    if [ "$1" -lt $(($# - 1)) ]; then
        echo "usage: $0 ${*:2}" >&2
        exit 2
    fi
}

well_edited() { # DATA: prints the files of prose that have hardly a typo
    ls "$1"/prose/{news_{xinhua,broadcast},commentary_weekly,official_work_reports}.txt \
        "$1"/prose/{law_{national,local},tech_{python,database,javascript,algorithms}}.txt \
        "$1"/prose/{exam_logic_law,traditional_{drcd,laws}}.txt 2>/dev/null || true
}

prepare() { # JOB OUT FLAG...
    [ -f "$2/prepared.json" ] || chinese-nlp prepare "$1" --out "$2" "${@:3}" ${PREPARE_FLAGS:-}
}

fit() { # DATA SAVE_DIR FLAG...
    mkdir -p "$2"
    fairseq-train "$1" --user-dir "$plugin" --save-dir "$2" \
        --best-checkpoint-metric f1 --maximize-best-checkpoint-metric --keep-best-checkpoints 5 \
        --keep-last-epochs 5 --keep-interval-updates 6 \
        --log-format simple --log-interval 50 "${@:3}" ${TRAIN_FLAGS:-} | tee -a "$2/train.log"
}

# Train, and average the 5 checkpoints with the best validation F1 into SAVE_DIR/average.pt.
# The rate warms up and falls linearly to zero. Only the last quarter of the run is validated,
# since the checkpoints worth averaging are there.
train_briefly() { # DATA SAVE_DIR RATE UPDATES FLAG...
    [ -f "$2/average.pt" ] && return
    local every=$((($4 + 19) / 20))
    local flags=(
        --autocast --optimizer grouped_adam --adam-betas '(0.9,0.98)' --clip-norm 1 --lr "$3"
        --lr-scheduler polynomial_decay --warmup-updates $(($4 / 25)) --total-num-update "$4"
        --save-interval-updates "$every" --validate-interval 1000000 --save-interval 1000000
        "${@:5}"
    )
    if [ ! -f "$2/checkpoint_best.pt" ] && [ "$4" -ge 20 ]; then
        fit "$1" "$2" "${flags[@]}" --max-update $((14 * every)) --disable-validation
    fi
    fit "$1" "$2" "${flags[@]}" --max-update "$4"
    chinese-nlp average "$2" --best 5 --out "$2/average.pt"
}

# Run a model folder on the sentences of a corpus, as a user would, and score it.
score_model() { # JOB MODEL CORPUS OUT-PREFIX FLAG...
    local command=correct
    [ "$1" = entities ] && command=tag
    python "$examples/corpus_text.py" "$1" "$3" |
        chinese-nlp $command --model "$2" --format jsonl "${@:5}" >"$4.jsonl"
    chinese-nlp score "$1" --gold "$3" --pred "$4.jsonl" | tee "$4.score"
}
