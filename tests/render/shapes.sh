#!/usr/bin/env bash
# Variants, packed records and every sort of number, in targets c, codec and nel.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
need cc c++

layoutc generate "$HERE/shapes.yaml" -o . --target c --target codec
for flags in -O0 -O2 '-O2 -ffast-math'; do
    # shellcheck disable=SC2086
    cc -std=c99 "${STRICT[@]}" $flags -I. "$HERE/shapes_test.c" -o program
    ./program
done
echo '#include "shapes_codec.h"' >alone.c
cc -std=c99 "${STRICT[@]}" -Wfloat-equal -O2 -ffreestanding -fsyntax-only alone.c
c++ -std=c++11 "${STRICT[@]}" -Wold-style-cast -O2 -fsyntax-only -x c++ alone.c

# schema FIELDS: a record R with these fields, beside a record In.
schema() {
    printf 'layoutc: 1\nprefix: g_\nrecords:\n  In: {fields: [{name: a, bits: 2}]}\n  R: {fields: [%s]}\n' \
        "$1" >s.yaml
}

# refuses TARGET FIELDS MESSAGE
refuses() {
    schema "$2"
    ! layoutc generate s.yaml -o out --target "$1" 2>errors || fail "target $1 takes $2"
    has errors "$3"
}

variant='{name: kind, enum: [x, y]}, {name: data, switch: kind, cases: {x: In}}'
biased='{name: crew, range: [1, 4], bias: 1}'
refuses c "$variant, {name: data_x, bits: 1}" g_R_get_data_x
refuses c '{name: k, enum: {x: 0, BITS: {same_as: x}}}' g_R_k_BITS
refuses nel "$variant" 'is a variant'
refuses nel "$biased" 'has a bias'

# Assigning to either as a bit-field would store another value than it seems to.
schema "$variant, $biased, {name: plain, bits: 3}"
layoutc generate s.yaml -o .
has s.h 'plain : 3'
lacks s.h 'kind :'
lacks s.h 'crew :'
