# Sourced by the tagging paper's recipes: their data, and how each tagger is trained.
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"
job=entities msra=$data/entities/msra/msra
if [ "$size" = paper ]; then # About five epochs of MSRA. A checkpoint is over a gigabyte.
    sample=() test_step=1 updates=${UPDATES:-2500}
    training=($(linear_decay 1e-3) --base-lr-factor 0.03 --max-tokens 4096)
else
    sample=(--train-size 2500 --valid-size 300) test_step=4 updates=${UPDATES:-$cpu_updates}
    training=($(linear_decay 3e-3) --max-tokens 384)
    training+=(--adapter-rank 16 --adapter-lr-factor 0.4 --bert-dropout 0)
fi
training+=(--arch bert_bigru_mha_crf --bert "$BASE" --no-epoch-checkpoints --keep-best-checkpoints 0)

use_corpus() { # msra|peoples-daily: prepares it, and makes it the table of the runs that follow
    local corpus=(--train "$data/entities/pku_199801/199801.txt" --test-size 0.1)
    [ "$1" != msra ] || corpus=(--train "${msra}_train_bio.txt" --test "${msra}_test_bio.txt")
    table=$out/$1
    prepare entities "$table/data" "${corpus[@]}" "${sample[@]}"
    mkdir -p "$table/tests"
    awk -v step=$test_step '(NR - 1) % step == 0' "$table/data/test.jsonl" >"$table/tests/test.jsonl"
}
