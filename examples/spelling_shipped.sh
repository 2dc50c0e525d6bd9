#!/usr/bin/env bash
# The shipped corrector, from nothing. Run it again to go on from where it stopped.
#
#   STAGES=N    stages on prose, each of about an hour on one core. The shipped model has 5
#   MODEL=DIR   skip to stage FIRST_STAGE, and start it from this model folder, or from `spelling`
. "$(dirname "$0")/common.sh"
usage $# DATA OUT
data=$1 out=$2 model=${MODEL:-}
held_out=$out/held-out

if [ -z "$model" ]; then
    TRAIN_FLAGS="--max-window 12 --unbiased-ends ${TRAIN_FLAGS:-}" \
        bash "$examples/spelling_cpu.sh" "$data" "$out/first"
    chinese-nlp export "$out/first/checkpoints/average.pt" --out "$out/first/model"

    # The second run sees the real pairs once more, among five times as much clean text.
    model=$out/second/model
    train_briefly "$out/first/data" "$out/second/checkpoints" 7e-4 "${UPDATES:-1500}" \
        --task spelling_correction --arch transformer_lse_plus --criterion spelling_cross_entropy \
        --init-from "$out/first/model" --seed 2 --dropout 0 --base-lr-factor 0.1 \
        --bias-lr-factor 5 --clean-per-epoch 31000 --error-rate 0.07 --real-error-rate 0.025 \
        --error-excess 2.5 --max-tokens 768
    chinese-nlp export "$out/second/checkpoints/average.pt" --out "$model"
else
    PREPARE_ONLY=1 bash "$examples/spelling_cpu.sh" "$data" "$out/first"
fi

# The validation data, which no run trains on.
prepare spelling "$out/midu" --train "$data"/slips/midu_*.train.tsv --valid-size 600
mkdir -p "$held_out"
cp "$out/first/held-out/valid.jsonl" "$held_out/cscd.jsonl"
cp "$out/first/data/valid.jsonl" "$held_out/mixed.jsonl"
cp "$out/midu/valid.jsonl" "$held_out/midu.jsonl"

# The first three stages follow one another. Each later one starts from their mean, so that several
# can run at once. The model is the mean of that mean and the later stages.
stages=()
[ -n "${MODEL:-}" ] && stages=("$MODEL")
for stage in $(seq "${FIRST_STAGE:-1}" "${STAGES:-1}"); do
    bash "$examples/spelling_stage.sh" "$data" "$held_out" "$model" "$stage" "$out/stage-$stage"
    stages+=("$out/stage-$stage/model")
    if [ "$stage" -lt 3 ]; then
        model=$out/stage-$stage/model
    elif [ "$stage" -eq 3 ]; then
        model=$out/mean-of-three
        python "$examples/average_models.py" "${stages[@]}" --out "$model"
        stages=("$model")
    fi
done
python "$examples/average_models.py" "${stages[@]}" --out "$out/mean"

# The second look: count words, and fit their weights on the validation data and on clean prose.
# Only well-edited prose will do: the typos of the rest would count as false alarms.
[ -f "$out/counts.safetensors" ] || python "$examples/count_words.py" \
    "$data"/prose/*.txt "$data"/text/{wikipedia,textbook,everyday}.txt \
    --words "$data"/lexicons/{thuocl/THUOCL*.txt,idioms/idioms_50k.txt,rime_pinyin_simp/*.yaml} \
    --out "$out/counts.safetensors"
python "$examples/prose_sample.py" $(well_edited "$data") --held-out 0 200 >"$out/clean.txt"
chinese-nlp export "$out/mean" --out "$out/half" --half
python "$examples/fit_second_look.py" "$out/half" "$held_out"/*.jsonl "$out/clean.txt" \
    "$data/slips/findoc_v1.test.tsv" --plant-in "$out/clean.txt" \
    --counts "$out/counts.safetensors" --min-confidence 0.75 --out "$out/model"
