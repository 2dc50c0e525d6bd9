#!/usr/bin/env bash
# A tagger without BERT, for bulk work, distilled from the model TEACHER on prose, and on the
# projects of DATA/typos if that folder is there.
#
#   STAGES=N      stages of labelling and training, each of about 90 minutes on one core
#   MODEL=DIR     skip to stage FIRST_STAGE, and start it from this model, or from `entities-small`
#   SHARDS=N, SHARD_CHARACTERS=N    how much fresh prose the teacher labels for each stage
. "$(dirname "$0")/entities/common.sh"
usage $# DATA TEACHER OUT
data=$1 teacher=$2 out=$3 model=${MODEL:-}
shards=${SHARDS:-3} size=${SHARD_CHARACTERS:-1000000}
convert_corpora "$data" "$out"
mkdir -p "$out/taught"
architecture=(
    --no-bert --embed-dim 96 --bigram-buckets 131072 --bigram-dim 24 --rnn-dim 128 --inner-dim 32
    --attention-heads 4
)

# Names are thickest in the news, the press and encyclopaedias, so every other shard has only those.
# Once there is a student, it reads five times as much, and passes on only the lines that it doubts.
print_shard() { # NUMBER
    local genres=("$data"/prose/*.txt) sample=(python "$examples/prose_sample.py")
    [ ! -d "$data/typos" ] || genres+=("$data/typos/projects/train")
    (($1 % 2)) && genres=("$data"/prose/{news_*,*_press,encyclopaedia_*}.txt)
    if [ -z "$model" ]; then
        "${sample[@]}" "${genres[@]}" --skip $((2 * $1 * size)) --characters "$size"
    else
        "${sample[@]}" "${genres[@]}" --skip $((3 * $1 * size)) --characters $((5 * size)) |
            python "$examples/entities/doubted.py" "$model"
    fi
}

# The corpora hold only a sample of the People's Daily, with partial labels.
print_peoples_daily() {
    python "$examples/corpus_text.py" entities "$data/entities/pku_199801/199801.txt" |
        awk '{ gsub(/。/, "&\n") } 1' | python "$examples/entities/doubted.py" "$model"
}

for stage in $(seq "${FIRST_STAGE:-1}" "${STAGES:-1}"); do
    for shard in $(seq $(((stage - 1) * shards)) $((stage * shards - 1))); do
        teach "$teacher" "$out/taught/$shard.jsonl" print_shard "$shard"
    done
    [ -z "$model" ] || teach "$teacher" "$out/taught/peoples-daily.jsonl" print_peoples_daily
    start=("${architecture[@]}") rate=4e-3 run=$out/stage-$stage
    [ -n "$model" ] && start=(--init-from "$model") rate=2.5e-3

    prepare entities "$run/data" --keep-easy 0.5 --seed "$stage" --test-size 0 \
        --train "$out"/taught/*.jsonl "$corpora"/train/*.jsonl --valid "$corpora"/valid/*.jsonl
    train_briefly "$run/data" "$run/checkpoints" $rate "${UPDATES:-12000}" "${tagger[@]}" \
        "${start[@]}" --seed "$stage" --max-tokens 2048 --dropout 0.2 \
        --names "$corpora/names.jsonl" --swap-rate 0.15 --layout-rate 0.1
    chinese-nlp export "$run/checkpoints/average.pt" --out "$run/trained"
    python "$examples/average_models.py" ${model:+"$model"} "$run/trained" --out "$run/model"
    model=$run/model
    score_validation "$model" "$run"
done

chinese-nlp export "$model" --out "$out/model" --half
score_tests "$out/model" "$data" "$out"
