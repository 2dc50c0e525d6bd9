#!/usr/bin/env bash
# The tagging paper's layer pruning: BERT-BiGRU-MHA-CRF on MSRA, with BERT cut to each depth.
# DEPTHS='12 8 4' names the depths, the baseline first.
cpu_updates=200 # Twelve layers are slow, and run three times.
. "$(dirname "$0")/setup_taggers.sh"
[ "$size" = paper ] && depths=$(seq 12 -1 2) || depths=$(seq 12 -2 2)
set -- ${DEPTHS:-$depths}

use_corpus msra
run "$1" "$seeds" --bert-layers "$1"
for depth in "${@:2}"; do run "$depth" 1 --bert-layers "$depth"; done
report "$@"
