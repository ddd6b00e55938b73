#!/usr/bin/env bash
# `diff` against `check` of one side, on 10,000 ten-field records of which none, 1% or all changed.
source "$(dirname "$0")/common.sh"

# widen PERCENT: widens the first field of that share of the records, which shifts the other nine.
widen() {
    awk -v percent="$1" '
        is_first && seen++ % 100 < percent { sub(/bits: [0-9]+/, "bits: 7") }
        { is_first = /fields:/; print }'
}

row() { printf '%8s %7s %9s %8s %11s %15s\n' "$@"; }
row changed format "check ms" "diff ms" diff/check "MiB diff/check"
records 10000 yaml >old.yaml
for percent in 0 1 100; do
    widen "$percent" <old.yaml >new.yaml
    for ((round = 0; round < ROUNDS; round++)); do
        sample "check$percent" 0 "$LAYOUTC" check new.yaml
        for format in text json; do
            sample "$format$percent" $((percent > 0)) \
                "$LAYOUTC" diff old.yaml new.yaml --format "$format"
        done
    done
    for format in text json; do
        row "$percent%" "$format" "$(ms "check$percent")" "$(ms "$format$percent")" \
            "$(ratio "$format$percent" "check$percent")" \
            "$(mib "$format$percent")/$(mib "check$percent")"
    done
done
