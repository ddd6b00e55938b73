#!/usr/bin/env bash
# decode.sh MAKE_CASE SEED...: `decode` and `encode` agree with the reference on random schemas.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"

# encodes RECORD HEX FIELD=VALUE...: leading zeros do not matter.
encodes() {
    exits 0 layoutc encode random.yaml "$1" "${@:3}"
    [[ $(<out) =~ ^0x0*${2#0x}$ ]] || fail "seed $seed: $1 ${*:3} gave $(<out), not $2"
}

# check_value RECORD HEX FIELD=VALUE...
check_value() {
    local decoded
    encodes "$1" "$2" "${@:3}"
    exits 0 layoutc decode random.yaml "$1" "$2"
    mapfile -t decoded <out
    [[ ${decoded[*]} == "${*:3}" ]] || fail "seed $seed: $1 $2 gave ${decoded[*]}, not ${*:3}"
}

for seed in "${@:2}"; do
    "$1" schema "$seed" >random.yaml
    "$1" values "$seed" >cases
    [[ -s cases ]] || fail "seed $seed has no values"
    while IFS=$'\t' read -ra columns; do
        check_value "${columns[@]}"
    done <cases
done
