#!/usr/bin/env bash
# Whether LSE+ beats LSE, under three readings of its lost formula. Each is -|a G + b|, which is
# highest on a ring round the window's centre, and lower by b at the centre itself.
. "$(dirname "$0")/setup_correctors.sh"
[ -z "${MODELS:-}" ] || refuse "this comparison needs all its rows: leave out MODELS"

declare -A flags=(
    [LSE+-local]='--lse-a 0.1 --lse-b 0.1' # The ring is at 1.4 σ, and the window a tenth as steep.
    [LSE+-shallow]='--lse-a 1 --lse-b 0.1' # LSE's window, with a slight dip inside 0.45 σ.
    [LSE+-deep]='--lse-a 1 --lse-b 1'      # LSE's window, with a deep dip inside 1.4 σ.
)
readings=(LSE+-local LSE+-shallow LSE+-deep)
for name in "${readings[@]}"; do run "$name" 1 "${plus[@]}" --local-start ${flags[$name]}; done
finish_runs

best=$(python "$papers/report.py" best "$table" "${readings[@]}")
run "$best" "$seeds" "${plus[@]}" --local-start ${flags[$best]}
run LSE-local "$seeds" --local-start
report "${readings[@]}"
