#!/usr/bin/env bash
# The shipped corrector, from nothing: two first runs, and then train.sh on the corpora of
# docs/data.md. Run it again to go on from where it stopped.
#
#   STAGES=N    the last stage. The shipped model has 7
#   MODEL=DIR   skip to stage FIRST_STAGE, and start it from this model folder, or from `spelling`
. "$(dirname "$0")/../common.sh"
usage $# DATA OUT
data=$1 out=$2 model=${MODEL:-}
sighan=$data/spelling/sighan_simplified cscd=$data/spelling/cscd_ns

if [ -z "$model" ]; then
    TRAIN_FLAGS="--max-window 12 --unbiased-ends ${TRAIN_FLAGS:-}" \
        bash "$examples/spelling/warm_start.sh" "$data" "$out/first"
    chinese-nlp export "$out/first/checkpoints/average.pt" --out "$out/first/model"

    # The second run sees the real pairs once more, among five times as much clean text.
    model=$out/second/model
    train_briefly "$out/first/data" "$out/second/checkpoints" 7e-4 "${UPDATES:-1500}" \
        "${corrector[@]}" --init-from "$out/first/model" --seed 2 --bias-lr-factor 5 \
        --clean-per-epoch 31000 --error-rate 0.07 --real-error-rate 0.025 \
        --error-excess 2.5 --max-tokens 768
    chinese-nlp export "$out/second/checkpoints/average.pt" --out "$model"
else
    PREPARE_ONLY=1 bash "$examples/spelling/warm_start.sh" "$data" "$out/first"
fi

put() { # FOLDER FILE...
    mkdir -p "$out/$1" && cp -f "${@:2}" "$out/$1"
}

python "$examples/spelling/sort_typos.py" "$data/typos" --seen "$data"/prose/*.txt --out "$out/typos"
put text "$data"/prose/*.txt "$data/text/everyday.txt"
put text/projects "$out"/typos/text/*
[ ! -d "$data/varieties" ] || put text "$data"/varieties/*.txt

# Native writers' errors are what the model is for, and published ones most of all.
put pairs "$sighan"/train201?.txt "$cscd/cscd_dev.json" "$data"/slips/midu_*.train.tsv
cat "$data"/slips/midu_*.train.tsv >"$out/pairs/midu-again.tsv"
cat "$out"/typos/train.jsonl{,,} >"$out/pairs/typos.jsonl"

# No run has trained on these.
prepare spelling "$out/midu" --train "$data"/slips/midu_*.train.tsv --valid-size 600
put held-out "$out"/typos/held-out/* "$data/slips/findoc_v1.test.tsv"
cp "$out/first/held-out/valid.jsonl" "$out/held-out/cscd.jsonl"
cp "$out/first/data/valid.jsonl" "$out/held-out/mixed.jsonl"
cp "$out/midu/valid.jsonl" "$out/held-out/midu.jsonl"

put tests "$sighan"/sighan15_Test* "$cscd/cscd_test.json" "$data"/spelling/ecspell/*.test \
    "$data"/slips/{midu_preliminary.dev,*.test}.tsv "$data"/typos/{valid,test}.jsonl
put words "$data"/lexicons/{thuocl/THUOCL*.txt,idioms/idioms_50k.txt,rime_pinyin_simp/*.yaml}

MODEL=$model HELD_OUT=$out/held-out DOCUMENTS=$out/typos/documents EXCLUDE=$out/tests \
    WORDS=$out/words WELL_EDITED=$(well_edited "$data") \
    SPECIALIST=$(echo "$data"/documents/specialist/{bank,chem,cond,hyd,para,pharm,semi}*) \
    bash "$examples/spelling/train.sh" "$out/text" "$out/pairs" "$out"
