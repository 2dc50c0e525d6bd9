#!/usr/bin/env bash
# A first run, in a few minutes on one core: train a small corrector and a small tagger from scratch
# with fairseq's own commands, and score them on sentences that they have not seen.
# It downloads nothing. sample/quickstart/README.md describes its data.
. "$(dirname "$0")/common.sh"
usage $# OUT
sample=$examples/sample/quickstart
export CUDA_VISIBLE_DEVICES= OMP_NUM_THREADS=1 # Models this small gain nothing from more.

show() { # COMMAND...
    printf '\n$%s\n' "$(printf ' %q' "$@")"
    "$@"
}

show_into() { # FILE COMMAND...
    printf '\n$%s >%q\n' "$(printf ' %q' "${@:2}")" "$1"
    "${@:2}" >"$1"
}

# Train on FOLDER/data, average the best checkpoints, decode the test sentences and score them.
train_and_test() { # JOB TASK FOLDER TEST FLAG...
    local job=$1 folder=$3 test=$4 task=("$3/data" --user-dir "$plugin" --task "$2")
    if [ ! -f "$folder/average.pt" ]; then
        show_into "$folder/train.log" fairseq-train "${task[@]}" "${@:5}" \
            --optimizer grouped_adam --save-dir "$folder/checkpoints" --keep-last-epochs 5 \
            --best-checkpoint-metric f1 --maximize-best-checkpoint-metric --keep-best-checkpoints 5 \
            --log-format simple ${UPDATES:+--max-update "$UPDATES"} ${TRAIN_FLAGS:-}
        show chinese-nlp average "$folder/checkpoints" --best 5 --out "$folder/average.pt"
    fi
    show_into "$folder/test.txt" python "$examples/corpus_text.py" "$job" "$test"
    show_into "$folder/test.out" fairseq-interactive "${task[@]}" --path "$folder/average.pt" \
        --beam 8 --input "$folder/test.txt" --buffer-size 64 --batch-size 64 \
        2>"$folder/test.log" || { tail "$folder/test.log" >&2 && exit 1; }
    grep -m 10 '^[SD]-' "$folder/test.out" # The first five sentences, and the model's answers.
    show_into "$folder/test.score" chinese-nlp score "$job" --gold "$test" --pred "$folder/test.out"
    cat "$folder/test.score"
}

echo "# Transformer-LSE+ learns from clean sentences, in which each epoch makes new errors."
show chinese-nlp prepare spelling --text "$sample/spelling.train.txt" \
    --valid "$sample/spelling.valid.tsv" --exclude "$sample/spelling.test.tsv" --out "$1/spelling/data"
train_and_test spelling spelling_correction "$1/spelling" "$sample/spelling.test.tsv" \
    --arch transformer_lse_plus --criterion spelling_cross_entropy \
    --local-start --aligned-decoder --confusion-prior --dropout 0.3 \
    --encoder-layers 2 --decoder-layers 1 --encoder-embed-dim 64 --encoder-ffn-embed-dim 128 \
    --encoder-attention-heads 4 --decoder-attention-heads 4 \
    --encoder-normalize-before --decoder-normalize-before \
    --error-rate 0.2 --error-excess 2 --clean-per-epoch 1600 --max-epoch 12 --max-tokens 512 \
    --lr 5e-3 --lr-scheduler inverse_sqrt --warmup-updates 50 --clip-norm 1

printf '\n# BiGRU-MHA-CRF learns from character embeddings, in place of BERT.\n'
show chinese-nlp prepare entities --train "$sample/entities.train.txt" \
    --valid "$sample/entities.valid.txt" --test "$sample/entities.test.txt" --out "$1/entities/data"
train_and_test entities entity_tagging "$1/entities" "$sample/entities.test.txt" \
    --arch bert_bigru_mha_crf --criterion crf_likelihood \
    --no-bert --embed-dim 64 --rnn-dim 64 --attention-heads 4 --dropout 0.5 \
    --max-epoch 30 --max-tokens 256 --lr 1e-2

echo
awk '/^strict correction/ { print "The corrector: F1", $5, "on whole sentences" }' "$1/spelling/test.score"
awk '/^micro/ { print "The tagger: F1", $4, "on entities" }' "$1/entities/test.score"
echo "These scores only show that the pipeline learns. The sample is small and model-labelled, and"
echo "its test sentences resemble its training sentences. docs/training.md has the real recipes."
