# Sourced by both entity experiments, after common.sh: their data, and how each tagger is trained.
job=entities decoding=()
training=(--task entity_tagging --arch bert_bigru_mha_crf --criterion crf_likelihood --bert "$BASE")
if [ "$size" = paper ]; then
    sample=() test_step=1
    training+=($(linear_decay 1e-3 "${UPDATES:-8000}") --base-lr-factor 0.02 --max-tokens 2048)
else
    sample=(--train-size 2500 --valid-size 300) test_step=4
    training+=(
        $(linear_decay 3e-3 "${UPDATES:-320}") --max-tokens 384
        --adapter-rank 16 --adapter-lr-factor 0.4 --bert-dropout 0
    )
fi

prepare_table() { # TABLE FLAG...
    prepare entities "$1/data" "${@:2}" "${sample[@]}"
    mkdir -p "$1/tests"
    awk -v step=$test_step '(NR - 1) % step == 0' "$1/data/test.jsonl" >"$1/tests/test.jsonl"
}

prepare_msra() { # TABLE
    local msra=$data/entities/msra/msra
    prepare_table "$1" --train "${msra}_train_bio.txt" --test "${msra}_test_bio.txt"
}

prepare_peoples_daily() { # TABLE
    prepare_table "$1" --train "$data/entities/pku_199801/199801.txt" --test-size 0.1
}
