# shellcheck shell=bash
# Schemas that each grow in one way. Source this after common.sh.

# shape NAME COUNT: a schema with a property `P0`, and a record `Entity1` whose field `mana` takes 1.
shape() {
    printf 'layoutc: 1\nprefix: g_\n'
    [[ $1 == properties ]] || echo 'properties: {P0: {index: 0, bits: 9}}'
    "shape_$1" "$2"
}

shape_records() { records "$1" yaml | sed 1,2d; }

# One wide record.
shape_fields() {
    awk -v count="$1" 'BEGIN {
        print "records:\n  Entity1:\n    fields:"
        for (i = 1; i < count; i++) printf "      - {name: f%d, bits: 1}\n", i
        print "      - {name: mana, bits: 1}"
    }'
}

shape_reals() {
    awk -v count="$1" 'BEGIN {
        print "records:"
        for (i = 1; i <= count; i++) {
            printf "  Entity%d:\n    fields:\n", i
            printf "      - {name: mana, real: [0, %d], bits: 12}\n", 9 + i
            print "      - {name: x, real: [-2048, 2047.9375], step: 0.0625}"
            print "      - {name: heading, real: [0, 360], wrap: true, bits: 9}"
            print "      - {name: mass, type: float32}\n      - {name: clock, type: float64}"
        }
    }'
}

# One variant, with a record for each case. The last case is the default.
shape_cases() {
    awk -v count="$1" 'BEGIN {
        print "records:"
        for (i = 1; i <= count; i++)
            printf "  Case%d: {fields: [{name: level, range: [0, %d]}]}\n", i, 2 + i % 5 * 8
        printf "  Entity1:\n    fields:\n      - {name: mana, bits: 4}\n      - name: kind\n"
        printf "        default: kind%d\n        enum:\n", count
        for (i = 1; i <= count; i++) printf "          - kind%d\n", i
        print "      - name: data\n        switch: kind\n        cases:"
        for (i = 1; i <= count; i++) printf "          kind%d: Case%d\n", i, i
    }'
}

# One enum with gaps between its members. The last member is the default.
shape_members() {
    awk -v count="$1" 'BEGIN {
        print "types:\n  Item:\n    bits: 32\n    enum:"
        for (i = 0; i < count; i++) printf "      item%d: %d\n", i, 3 * i + i % 2
        print "records:\n  Entity1:\n    fields:\n      - {name: mana, bits: 4}"
        printf "      - {name: item, type: Item, default: item%d}\n", count - 1
    }'
}

# The properties are the leaves of a balanced tree.
shape_properties() {
    awk -v count="$1" '
        function tree(low, high, middle) {
            middle = int((low + high) / 2)
            return high - low == 1 ? "P" low : "[" tree(low, middle) ", " tree(middle, high) "]"
        }
        BEGIN {
            print "tree: " tree(0, count) "\nproperties:"
            for (i = 0; i < count; i++) printf "  P%d: {index: %d, bits: %d}\n", i, i, 9 + i % 20
            print "records: {Entity1: {fields: [{name: mana, bits: 4}]}}"
        }'
}

# Each shape's name, a count, and ten times that count.
SHAPES=("records 100 1000" "fields 409 4090" "reals 100 1000" "cases 25 250" "members 5000 50000"
    "properties 102 1024")
export SHAPES
