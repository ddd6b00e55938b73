# shellcheck shell=bash
# Sourced by every benchmark script.
source "$(dirname "$0")/../support/test.sh"

ROUNDS=${ROUNDS:-9}
declare -A MICROSECONDS KIB

# sample NAME STATUS COMMAND...: runs it with no folder `out`, and keeps NAME's best time so far.
# Rivals are sampled in turn, round after round, so that a busy spell slows them alike.
sample() {
    local name=$1 expected=$2 time memory status
    shift 2
    rm -rf out
    read -r time memory status < <("$BUILD/bench_measure" "$@")
    [[ $status == "$expected" ]] || fail "exit status $status: $*"
    if [[ -z ${MICROSECONDS[$name]:-} ]] || ((time < MICROSECONDS[$name])); then
        MICROSECONDS[$name]=$time
    fi
    KIB[$name]=$memory
}

quotient() { awk -v a="$1" -v b="$2" -v digits="$3" 'BEGIN { printf "%.*f", digits, a / b }'; }
ms() { quotient "${MICROSECONDS[$1]}" 1000 1; }
mib() { quotient "${KIB[$1]}" 1024 1; }
ratio() { quotient "${MICROSECONDS[$1]}" "${MICROSECONDS[$2]}" 2; }

# records COUNT yaml|fbs: records of ten fields, with varied names and widths from a fixed seed.
records() {
    awk -v count="$1" -v format="$2" 'BEGIN {
        split("health mana level team stance mount flags ammo skin zone rank pet", words)
        seed = 7
        if (format == "yaml") print "layoutc: 1\nprefix: g_\nrecords:"
        for (i = 1; i <= count; i++) {
            printf format == "yaml" ? "  Entity%d:\n    fields:\n" : "struct Entity%d {\n", i
            for (j = 0; j < 10; j++) {
                seed = seed * 16807 % 2147483647
                name = words[(i + j) % 12 + 1]
                if (format == "yaml") printf "      - {name: %s, bits: %d}\n", name, seed % 6 + 1
                else printf "  %s: ubyte;\n", name
            }
            if (format == "fbs") print "}"
        }
    }'
}
