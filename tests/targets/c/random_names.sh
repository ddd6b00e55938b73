#!/usr/bin/env bash
# random_names.sh FIRST LAST: for each seed, a schema of names made to clash. `check` refuses it
# exactly when the C compiler finds a name used twice in its header.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
need cc

schema() {
    awk -v seed="$1" '
    function below(n) { seed = seed * 16807 % 2147483647; return seed % n }
    function pick(list,  words) { return words[below(split(list, words)) + 1] }
    function fresh(scope, list,  name) {
        do name = pick(list); while ((scope, name) in taken)
        taken[scope, name]
        return name
    }
    BEGIN {
        seed = seed * 7919 + 1
        fields = "x x x x y y y y z z w w u u v v SHIFT t USED get set get_x set_x x_unchecked x_y"
        fields = fields " y_x x_ class class_ to is x_get BITS unchecked"
        if (!below(6)) fields = fields " p_VERSION p_A_BITS"
        tops = "B C D E F G H J K L A_x A_get A_set A_y B_x A_BITS A_x_t A_default A_x_MAX A_ VERSION"
        members = "a a b b c c d d e e y MAX name t y_a y_BITS bytes valid x"
        print "layoutc: 1\nprefix: p_"
        if (!below(4)) print "constants: {" fresh("top", tops) ": 1}"
        if (!below(4)) print "types: {" fresh("top", tops) ": {enum: [" pick(members) "]}}"
        print "records:"
        for (records = below(3); records >= 0; records--) {
            record = records ? fresh("top", tops) : "A"
            print "  " record ":\n    fields:"
            for (count = 1 + below(6); count > 0; count--) {
                type = below(4) ? "bits: 2" : "enum: [" pick(members) "]"
                print "      - {name: " fresh(record, fields) ", " type "}"
            }
        }
    }'
}

# A macro may be repeated, or hide what came before it, and still compile. So each member is used
# after the header, and each macro is then declared as a plain name.
probe() {
    echo '#include "s.h"'
    sed -nE 's/^ +u?int[0-9]+_t (\w+) : [0-9]+;$/extern struct { int \1; } *member_\1_LINE;/p' s.h |
        awk '{ sub(/LINE/, NR); print }'
    sed -nE 's/^#define (p_\w+) .*/#undef \1\nenum { \1 };/p' s.h
}

refused=0
for seed in $(seq "$1" "$2"); do
    schema "$seed" >s.yaml
    layoutc generate s.yaml -o . --templates "$ROOT/templates/c" # which checks no names
    probe >probe.c
    if cc -std=c11 -fsyntax-only probe.c 2>compiler; then
        layoutc check s.yaml || fail "seed $seed compiles, but is refused"
    else
        ! layoutc check s.yaml 2>err || fail "seed $seed is accepted: $(cat s.yaml compiler)"
        has err '[c-name-clash]'
        refused=$((refused + 1))
    fi
done
total=$(($2 - $1 + 1))
echo "$refused of $total refused"
((refused > total / 10 && refused < total * 9 / 10)) || fail "the schemas are too one-sided"
