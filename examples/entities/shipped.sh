#!/usr/bin/env bash
# One stage of the shipped taggers' training. Each starts from the MODEL of the stage before it.
#
#   entities:        news (MODEL is the base BERT), inner, modern, documents
#   entities-small:  distil three times (ROUND=1 to 3; the first ignores MODEL), small_documents
#
#   TEACHER=MODEL    labels the prose (default: entities)
#   CHARACTERS=N     how much prose to sample, in place of each stage's own amounts
#   CORPORA=DIR      where to keep the corpora and the labelled prose, so that stages share them
. "$(dirname "$0")/../common.sh"
usage $# STAGE DATA MODEL OUT
data=$2 model=$3 out=$4 corpora=${CORPORA:-$4/corpora} teacher=${TEACHER:-entities}
taught=$corpora/taught
tagger=(--task entity_tagging --arch bert_bigru_mha_crf --criterion crf_likelihood)
augmented=(--nested --names "$corpora/names.jsonl")
adapters=(--bert-dropout 0 --adapter-lr-factor 0.5)

prose() { python "$examples/prose_sample.py" --characters "${CHARACTERS:-$1}" "${@:2}"; }
some() { shuf -n "$1" --random-source="$2" "$2"; }

teach() { # NAME TEACHER [STUDENT]: labels taught/NAME.txt, unless that has been done.
    [ -f "$taught/$1.jsonl" ] || python "$examples/entities/label.py" "$2" "$corpora/held_out.txt" \
        "$taught/$1.jsonl" "${@:3}" <"$taught/$1.txt"
}

run() { # FOLDER RATE UPDATES FLAG...
    train_briefly "$1/data" "$1/checkpoints" "$2" "${UPDATES:-$3}" "${tagger[@]}" "${@:4}"
    chinese-nlp export "$1/checkpoints/average.pt" --out "$1/model" --half
}

mix() { prepare entities "$out/data" --valid "$corpora"/valid/*.jsonl --test-size 0 "$@"; }

news() { # Sentences with rare entities teach the most. Universal NER counts twice at first.
    local msra=$data/entities/msra/msra uner=$data/entities/uner_gsdsimp/zh_gsdsimp-ud
    local both=(--test "${msra}_test_bio.txt" --exclude "$uner-dev.iob2" --valid-size 400
        --train "${msra}_train_bio.txt" "$uner-train.iob2")
    prepare entities "$out/first/data" "${both[@]}" "$uner-train.iob2" --keep-easy 0.15
    run "$out/first" 1.5e-3 3200 "${adapters[@]}" --max-tokens 512 \
        --bert "$model" --bert-layers 8 --adapter-rank 16
    prepare entities "$out/data" "${both[@]}" --keep-easy 0.5
    run "$out" 1e-3 2700 "${adapters[@]}" --init-from "$out/first/model" --seed 2 --max-tokens 1024
}

inner() { # The flat output stays as it is. cnerta alone marks every inner name, so it counts twice.
    prepare entities "$out/data" --max-length 24 --test-size 0 --valid "$corpora/valid/cnerta.jsonl" \
        --train "$corpora"/train/{cnerta,cnerta,pku}.jsonl
    run "$out" 4e-3 600 "${augmented[@]}" --inner-only --init-from "$model" --bert-dropout 0 \
        --max-tokens 512 --swap-rate 0.1 --layout-rate 0.4
}

modern() { # Technical prose is full of Latin words that name no one.
    prose 80000 "$data"/prose/tech_*.txt >"$taught/latin.txt"
    teach latin "$model"
    mix --keep-easy 0.15 --train "$corpora"/train/{*,cnerta,weibo}.jsonl "$taught/latin.jsonl"
    run "$out" 1e-3 1500 "${augmented[@]}" "${adapters[@]}" --init-from "$model" --seed 3 \
        --max-tokens 1024 --swap-rate 0.12 --layout-rate 0.25
}

teach_documents() {
    prose 440000 "$data/prose/law_cases.txt" | awk '/某|公司|院|局|店/' >"$taught/law.txt"
    prose 300000 "$data"/prose/finance_*.txt | awk '/某|公司|合伙|集团|股份/' >"$taught/finance.txt"
    prose 80000 "$data"/prose/fiction_*.txt >"$taught/fiction.txt"
    prose 20000 "$data"/prose/tech_*.txt >"$taught/tech.txt"
    for name in law finance fiction tech; do teach $name "$teacher"; done
}

documents() { # Judgments, company notices and fiction, with a sample of each corpus.
    teach_documents
    {
        some 3300 "$taught/law.jsonl"; some 1100 "$taught/finance.jsonl"; some 600 "$taught/fiction.jsonl"
        cat "$taught/tech.jsonl"; some 2000 "$corpora/headings.jsonl"
        some 5000 "$corpora/train/msra.jsonl"; some 2000 "$corpora/train/cnerta.jsonl"
        for name in aishell uner weibo cluener resume pku; do some 600 "$corpora/train/$name.jsonl"; done
    } >"$out/mix.jsonl"
    prepare entities "$out/data" --train "$out/mix.jsonl" --valid "$corpora/valid/msra.jsonl" --test-size 0
    run "$out" 7e-4 800 "${augmented[@]}" "${adapters[@]}" --init-from "$model" --seed 4 \
        --max-tokens 1024 --swap-rate 0.15 --layout-rate 0.15
}

distil() { # From round 2 on, the teacher labels only the lines that the student doubts.
    local round=${ROUND:-1} size=3000000 rate=4e-3 student=() genres=("$data"/prose/*.txt)
    local start=(--no-bert --embed-dim 96 --bigram-buckets 131072 --bigram-dim 24 --rnn-dim 128
        --inner-dim 32 --attention-heads 4)
    ((round == 1)) || student=("$model") size=15000000 rate=2.5e-3 start=(--init-from "$model")
    [ ! -d "$data/typos" ] || genres+=("$data/typos/projects/train")
    prose $size "${genres[@]}" --skip $(((round - 1) * size)) >"$taught/prose-$round.txt"
    teach "prose-$round" "$teacher" "${student[@]}"
    mix --keep-easy 0.5 --seed "$round" --train "$taught"/prose-*.jsonl "$corpora"/train/*.jsonl
    run "$out" $rate 12000 "${augmented[@]}" "${start[@]}" --seed "$round" --max-tokens 2048 \
        --dropout 0.2 --swap-rate 0.15 --layout-rate 0.1
}

small_documents() { # The model's own labels on other prose keep it from forgetting that.
    teach_documents
    prose 2000000 "$data"/prose/*.txt >"$taught/own.txt"
    teach own "$model"
    mix --keep-easy 0.5 --train "$taught"/{law,law,finance,finance,fiction,tech,own}.jsonl \
        "$corpora"/{headings,train/*}.jsonl
    run "$out" 1.5e-3 4000 "${augmented[@]}" --init-from "$model" --seed 4 --max-tokens 2048 \
        --dropout 0.2 --swap-rate 0.15 --layout-rate 0.1
}

mkdir -p "$out" "$taught"
if [ ! -f "$corpora/names.jsonl" ]; then
    python "$examples/entities/corpora.py" "$data" "$corpora"
    judgments=$data/documents/official/judgments # The taggers are scored on these.
    [ ! -d "$judgments" ] || cat "$judgments"/* >>"$corpora/held_out.txt"
fi
"$1"
python "$examples/entities/scores.py" "$out/model" "$corpora"/valid/*.jsonl | tee "$out/valid.score"
