#!/usr/bin/env bash
# The paper's recipe, for a GPU: LSE+ from scratch on the full Wang271K and SIGHAN.
# WANG271K is that corpus's train.sgml. It departs from the paper in one thing, the local start.
#
#   START=paper    the bias exactly as the paper has it (default: local)
#
# For the paper's other rows, also set TRAIN_FLAGS to '--arch transformer_lse', with --lse-bias
# encoder, decoder or none. full_size/spelling.sh trains them all, within a limit of time.
. "$(dirname "$0")/common.sh"
usage $# DATA WANG271K OUT
official=$1/spelling/sighan_official out=$3

# A run that has begun keeps its start, because the two have different parameters.
if [ -f "$out/checkpoints/checkpoint_last.pt" ]; then
    begun=paper
    [ -f "$out/local-start" ] && begun=local
fi
start=${START:-${begun:-local}}
if [ "$start" != local ] && [ "$start" != paper ]; then
    echo "$0: START must be local or paper, not $start" >&2
    exit 2
fi
if [ "$start" != "${begun:-$start}" ]; then
    echo "$0: $out holds a run with START=$begun; choose another folder" >&2
    exit 2
fi

prepare spelling "$out/data" --simplify \
    --train "$2" "$official"/*/Training/*.sgml "$official"/*/SampleSet/*WithError*.txt \
    --test "$1/spelling/sighan_simplified/sighan15_TestInput.txt"

architecture=(--arch transformer_lse_plus)
if [ "$start" = local ]; then
    architecture+=(--local-start)
    touch "$out/local-start"
else
    rm -f "$out/local-start"
fi

# The batch size and the length of the run are not known from the paper.
train "$out/data" "$out/checkpoints" "${spelling_paper[@]}" "${architecture[@]}" \
    --max-tokens 4096 --max-epoch 30

score_beam "$out/data" "$out/checkpoints/average.pt" "$out/sighan15"
