#!/usr/bin/env bash
# The text of scalars, and the bits that it stands for. The codes here were worked out by hand.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"

with() { echo "{layoutc: 1, prefix: t_, constants: {TICKS: 20}, records: {R: {fields: [{name: f, $1}]}}}" >r.yaml; }

# stores TEXT CODE [TEXT_READ_BACK]. No text stands for the default.
stores() {
    exits 0 layoutc encode r.yaml R ${1:+"f=$1"}
    (($(<out) == $2)) || fail "f=$1 is stored as $(<out), not $2, in $(<r.yaml)"
    exits 0 layoutc decode r.yaml R "$2"
    [[ $(<out) == "f=${3-$1}" ]] || fail "$2 reads as $(<out), not ${3-$1}, in $(<r.yaml)"
}

refuses() {
    exits 2 layoutc encode r.yaml R "f=$1"
    has err "$2"
}

with 'range: [1, 4], bias: 1'
stores '' 0 1
stores 4 3
refuses 0 'takes 1 to 4'
with 'range: [0xFFFFFFFFFFFFFFFD, 0xFFFFFFFFFFFFFFFF], bias: 0xFFFFFFFFFFFFFFFD'
stores 18446744073709551615 2
exits 1 layoutc decode r.yaml R 3
with 'range: [-0x8000000000000000, 0x7FFFFFFFFFFFFFFF], bias: -0x8000000000000000'
stores '' 0x8000000000000000 0
stores -9223372036854775808 0

with 'real: [-2, 1.5], step: 0.25'
stores '' 0 0
stores -0.25 15
stores 0.125 1 0.25
stores -0.125 15 -0.25
refuses 1.6 'a real from -2 to 1.5 in steps of 0.25'
exits 1 layoutc decode r.yaml R 7
with 'real: [0.2, 1], step: 0.1, round: down'
stores '' 2 0.2
stores 0.3 3
stores 0.29999999999999993 2 0.2
with 'real: [0, 1], step: 1 / TICKS'
stores 0.15 3

with 'real: [-180, 180], bits: 8, wrap: true'
stores '' 128 0
stores 180 0 -180
stores 179.9 0 -180
stores 450 192 90
stores 1e300 128 0
refuses nan 'an angle from -180 to 180'

with 'type: float64'
stores 0.1 0x3fb999999999999a
stores -0 0x8000000000000000
stores -inf 0xfff0000000000000
stores nan 0x7ff8000000000000
stores nan:0x1 0x7ff0000000000001
refuses 1e309 'a float64'

with 'enum: {up: 1, down: -1, flat: 0, level: {same_as: even}, even: {same_as: flat}}'
stores '' 0 flat
stores down 3
stores level 0 flat
refuses -2 'one of down, flat, up'
with 'enum: {far: -3, near: -1}, bits: 4, open: true'
stores '' 13 far
stores -8 8
refuses 8 'any number from -8 to 7'
with 'enum: [item, {name: box, same_as: item}, unit], default: box'
stores '' 0 item
stores unit 1

with 'flags: {read: 1, write: 2, both: 3, rank: 0x30, top: 0x80}'
stores both 3 'read|write'
stores 'rank|top' 0xb0 'top|rank'
stores 'read|16' 0x11
refuses 4 'any of read'

echo "A schema's own float64 keeps its meaning."
with 'type: float64'
sed -i 's/records:/types: {float64: {bits: 3}}, &/' r.yaml
stores 7 7
