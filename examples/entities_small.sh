#!/usr/bin/env bash
# A tagger without BERT, for bulk work, distilled from the model TEACHER on prose.
#
#   SHARDS=N, SHARD_CHARACTERS=N    how much prose the teacher labels. A finished shard is kept.
. "$(dirname "$0")/entities_common.sh"
usage $# DATA TEACHER OUT
data=$1 teacher=$2 out=$3
convert_corpora "$data" "$out"
mkdir -p "$out/taught"
training=("${tagger[@]}" --max-tokens 2048 --names "$corpora/names.jsonl")
held_out=(--valid "$corpora"/valid/*.jsonl --test-size 0)

# Names are thickest in the news, the press and encyclopaedias, so every other shard has only those.
size=${SHARD_CHARACTERS:-1000000}
for ((shard = 0; shard < ${SHARDS:-3}; shard++)); do
    genres=("$data"/prose/*.txt)
    ((shard % 2)) && genres=("$data"/prose/{news_*,*_press,encyclopaedia_*}.txt)
    teach "$teacher" "$out/taught/$shard.jsonl" $((2 * shard * size)) "$size" "${genres[@]}"
done

prepare entities "$out/first/data" "${held_out[@]}" --keep-easy 0.5 \
    --train "$out"/taught/*.jsonl "$corpora"/train/*.jsonl
train_briefly "$out/first/data" "$out/first/checkpoints" 4e-3 "${UPDATES:-12000}" "${training[@]}" \
    --no-bert --embed-dim 96 --bigram-buckets 131072 --bigram-dim 24 --rnn-dim 128 --inner-dim 32 \
    --attention-heads 4 --dropout 0.2 --swap-rate 0.15 --layout-rate 0.1
chinese-nlp export "$out/first/checkpoints/average.pt" --out "$out/first/model"
score_validation "$out/first/model" "$out/first"

# It ends on the labels that people made, with a little of the teacher's.
prepare entities "$out/data" "${held_out[@]}" --seed 2 \
    --train "$corpora"/train/{msra,uner,cnerta,aishell,weibo}.jsonl "$out/taught/0.jsonl"
train_briefly "$out/data" "$out/checkpoints" 1e-3 "${LAST_UPDATES:-2000}" "${training[@]}" \
    --init-from "$out/first/model" --seed 2 --dropout 0.3 --swap-rate 0.15 --layout-rate 0.1
chinese-nlp export "$out/checkpoints/average.pt" --out "$out/model" --half

score_validation "$out/model" "$out"
score_tests "$out/model" "$data" "$out"
