#!/usr/bin/env bash
# Correct a large corpus, one sentence on each line, in SHARDS processes of fairseq-generate.
# The result is OUT/corrected.txt, with a line for each line that is not blank.
# Finished shards are skipped. On machines that share OUT, give each its own with ONLY='0 1 2'.
. "$(dirname "$0")/../common.sh"
usage $# CORPUS CHECKPOINT SHARDS OUT
shards=$3 out=$4

prepare spelling "$out/data" --test "$1"

jobs=()
for shard in ${ONLY:-$(seq 0 $((shards - 1)))}; do
    [ -f "$out/$shard-of-$shards.out" ] && continue
    OMP_NUM_THREADS=${OMP_NUM_THREADS:-1} fairseq-generate "$out/data" \
        --user-dir "$plugin" --path "$2" --input-guided --min-confidence 0.5 --autocast \
        --max-tokens 1024 --num-shards "$shards" --shard-id "$shard" \
        >"$out/$shard-of-$shards.part" && mv "$out/$shard-of-$shards".{part,out} &
    jobs+=($!)
done
for job in ${jobs[@]+"${jobs[@]}"}; do wait "$job"; done

grep -ah '^D-' "$out"/*-of-"$shards".out | cut -c 3- | sort -n >"$out/decoded.tsv"
sentences=$(wc -l <"$out/data/test.jsonl")
if ! cut -f 1 "$out/decoded.tsv" | cmp -s - <(seq -f %.0f 0 $((sentences - 1))); then
    echo "$out: not every sentence is decoded exactly once; are other shards still running?" >&2
    exit 1
fi
cut -f 3- "$out/decoded.tsv" >"$out/corrected.txt"
