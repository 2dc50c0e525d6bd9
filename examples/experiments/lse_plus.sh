#!/usr/bin/env bash
# Whether LSE+ beats LSE, under three readings of its lost formula. Each is -|a G + b|, which is
# highest on a ring round the window's centre, and lower by b at the centre itself.
. "$(dirname "$0")/correctors.sh"

declare -A readings=(
    [LSE+-local]='--lse-a 0.1 --lse-b 0.1' # The ring is at 1.4 σ, and the window a tenth as steep.
    [LSE+-shallow]='--lse-a 1 --lse-b 0.1' # LSE's window, with a slight dip inside 0.45 σ.
    [LSE+-deep]='--lse-a 1 --lse-b 1'      # LSE's window, with a deep dip inside 1.4 σ.
)
names=(LSE+-local LSE+-shallow LSE+-deep)
plus=(--arch transformer_lse_plus --local-start)

for name in "${names[@]}"; do run "$table" "$name" 1 "${plus[@]}" ${readings[$name]}; done
best=$(python "$examples/experiments/best_variant.py" "$table" "${names[@]}")
run_baseline "$table" "$best" "${plus[@]}" ${readings[$best]}
run_baseline "$table" LSE-local --local-start
report "${names[@]}"
