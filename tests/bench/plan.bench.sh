#!/usr/bin/env bash
# Pools of 8 records and 100 fields: the solver alone, from nearly fitting to badly overfull and
# with awkward widths, and then the whole command.
source "$(dirname "$0")/common.sh"

"$BUILD/solver_bench" "${SEED:-7919}"

# Eight 64-bit records of 100 fields in all, each record with two bits to spare.
awk 'BEGIN {
    print "layoutc: 1\nprefix: g_\npools: {all: [R0, R1, R2, R3, R4, R5, R6, R7]}\nrecords:"
    seed = 7
    for (i = 0; i < 8; i++) {
        count = 12 + i % 2
        for (j = 0; j < count; j++) bits[j] = 1
        for (left = 62 - count; left; left--) {
            seed = seed * 16807 % 2147483647
            bits[seed % count]++
        }
        printf "  R%d:\n    bits: 64\n    fields:\n", i
        for (j = 0; j < count; j++) printf "      - {name: f%d, bits: %d}\n", fields++, bits[j]
    }
}' >pool.yaml
first=$(sed -n 's/.*name: f0, bits: \([0-9]*\).*/\1/p' pool.yaml)

row() { printf '%-24s %8s %11s\n' "$@"; }

# time_plan LABEL STATUS OPTION...
time_plan() {
    local label=$1 status=$2 round
    shift 2
    for ((round = 0; round < ROUNDS; round++)); do
        sample check 0 "$LAYOUTC" check pool.yaml
        sample "$label" "$status" "$LAYOUTC" plan pool.yaml "$@"
    done
    row "$label" "$(ms "$label")" "$(ratio "$label" check)"
}

echo
row "layoutc plan" ms plan/check
for added in 2 8 16 17; do
    time_plan "$added bits added, 16 spare" $((added > 16)) --set "f0=$((1 << (first + added)))"
done
time_plan --max 0 --max f0
