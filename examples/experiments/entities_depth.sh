#!/usr/bin/env bash
# Layer pruning: BERT-BiGRU-MHA-CRF on MSRA, with BERT cut to each depth.
#
#   DEPTHS='2 4 ...'    the depths; the first is the baseline
. "$(dirname "$0")/common.sh"
[ "$size" = cpu ] && UPDATES=${UPDATES:-200} # Twelve layers are slow, and run three times.
. "$examples/experiments/taggers.sh"
[ "$size" = paper ] && depths=$(seq 12 -1 2) || depths=$(seq 12 -2 2)
set -- ${DEPTHS:-$depths}

prepare_msra "$out/msra"
run_baseline "$out/msra" "$1" --bert-layers "$1"
for depth in "${@:2}"; do
    run "$out/msra" "$depth" 1 --bert-layers "$depth"
done
report "$@"
