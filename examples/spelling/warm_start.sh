#!/usr/bin/env bash
# A warm-started transformer_lse_plus on a CPU, from raw files to a SIGHAN15 score with beam 8.
# PREPARE_ONLY=1 stops once the data is prepared.
. "$(dirname "$0")/../common.sh"
usage $# DATA OUT
data=$1 out=$2
sighan=$data/spelling/sighan_simplified cscd=$data/spelling/cscd_ns

# Native speakers' sentences, held out for choosing a confidence threshold.
prepare spelling "$out/held-out" --train "$cscd/cscd_dev.json" --valid-size 800

cut -f 2 "$data/spelling/wang271k_sample/pairs.tsv" >"$out/news.txt"
prepare spelling "$out/data" \
    --train "$sighan"/train201?.txt "$cscd/cscd_dev.json" --max-length 44 --keep-easy 0.1 \
    --text "$data"/text/{wikipedia,laws,textbook,everyday}.txt "$out/news.txt" \
    "$data/entities/cluener/train.json" --text-limit 150000 \
    --valid-size 300 --test "$sighan/sighan15_TestInput.txt" \
    --exclude "$out/held-out/valid.jsonl" "$cscd/cscd_test.json" "$data"/spelling/ecspell/*.test
[ -z "${PREPARE_ONLY:-}" ] || exit 0

train_briefly "$out/data" "$out/checkpoints" 7e-4 "${UPDATES:-900}" "${warm_corrector[@]}" \
    --confusion-prior --clean-per-epoch 6000 --max-tokens 512

[ "$out/sighan15.score" -nt "$out/checkpoints/average.pt" ] && [ -s "$out/sighan15.score" ] && exit
fairseq-generate "$out/data" --user-dir "$plugin" --path "$out/checkpoints/average.pt" \
    --beam 8 --max-tokens 1024 --autocast >"$out/sighan15.out"
chinese-nlp score spelling --gold "$out/data/test.jsonl" --pred "$out/sighan15.out" |
    tee "$out/sighan15.score"
