#!/usr/bin/env bash
# Migrations against hand-written shifts, and target `history` as releases are added.
source "$(dirname "$0")/common.sh"

"$BUILD/bench_migrate" "$ROUNDS"

# version N: 100 records, in which each version gives the first field another width.
version() {
    echo "version: $1"
    records 100 yaml | awk -v bits=$((7 + $1 % 2)) '
        is_first { sub(/bits: [0-9]+/, "bits: " bits) } { is_first = /fields:/; print }'
}

row() { printf '%8s %8s %8s %10s\n' "$@"; }
echo
row releases ms MiB "header kB"
mkdir game.released
for releases in 10 100; do
    for ((n = 1; n <= releases; n++)); do
        version "$n" >"game.released/$n.yaml"
    done
    version $((releases + 1)) >game.yaml
    for ((round = 0; round < ROUNDS; round++)); do
        sample "$releases" 0 "$LAYOUTC" generate game.yaml -o out --target history
    done
    row "$releases" "$(ms "$releases")" "$(mib "$releases")" $(($(wc -c <out/game_history.h) / 1000))
done
