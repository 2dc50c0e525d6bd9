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

train_briefly "$out/data" "$out/checkpoints" 7e-4 "${UPDATES:-900}" \
    --task spelling_correction --arch transformer_lse_plus --criterion spelling_cross_entropy \
    --warm-start "$BASE" --adapter-rank 16 --base-lr-factor 0.1 --relative-centre \
    --aligned-decoder --confusion-prior --dropout 0 --decoder-layers 1 \
    --decoder-embed-dim 256 --decoder-ffn-embed-dim 512 --decoder-attention-heads 4 \
    --clean-per-epoch 6000 --error-rate 0.06 --real-error-rate 0.025 --error-excess 2.5 \
    --max-tokens 512

score_beam "$out/data" "$out/checkpoints/average.pt" "$out/sighan15"
