# shellcheck shell=bash
# Sourced by the benchmarks of how a compiler's cost grows with the schema.
# shellcheck source=tests/bench/common.sh
source "$(dirname "$0")/common.sh"

COMPILE_ROUNDS=${COMPILE_ROUNDS:-1}

# generate_sizes SMALL LARGE COMMAND...: the headers of the schema that `COMMAND... COUNT` prints,
# in the folders `small` and `large`.
generate_sizes() {
    "${@:3}" "$1" >game.yaml
    layoutc generate game.yaml -o small --target cpp
    "${@:3}" "$2" >game.yaml
    layoutc generate game.yaml -o large --target cpp
}

growth_row() { printf '%-12s %-8s %8s %8s %6s %8s %8s %7s\n' "$@"; }
growth_heading() { growth_row "$1" compiler "1x ms" "10x ms" time "1x MiB" "10x MiB" memory; }

# compare_growth LABEL COMPILER: compiles use.c or use.cpp at -O2, in 1 GiB, with each size's headers.
compare_growth() {
    local round size source=(-std=c11 use.c)
    [[ $2 != *++ ]] || source=(-std=c++17 use.cpp)
    need "$2"
    MICROSECONDS=()
    for ((round = 0; round < COMPILE_ROUNDS; round++)); do
        for size in small large; do
            sample "$size" 0 prlimit --data=$((1 << 30)) "$2" -O2 -I"$size" -c "${source[@]}"
        done
    done
    growth_row "$1" "$2" "$(ms small)" "$(ms large)" "$(ratio large small)" "$(mib small)" \
        "$(mib large)" "$(quotient "${KIB[large]}" "${KIB[small]}" 2)"
}
