# shellcheck shell=bash
# Schemas that are large in one way each. `large SHAPE COUNT` prints one.

large() {
    printf 'layoutc: 1\nprefix: g_\n'
    "large_$1" "$2"
}

# numbered COUNT FORMAT: a line for each number from 0, which stands wherever FORMAT has a `#`.
numbered() { seq 0 $(($1 - 1)) | sed "s/.*/${2//#/\&}/"; }

large_bits() {
    printf 'records:\n  R:\n    fields:\n'
    numbered "$1" '      - {name: f#, bits: 1, default: 1}'
}

# Every field has two bits, and refuses the value 3.
large_checked() {
    printf 'types:\n  Colour: {enum: [red, green, blue]}\n'
    printf 'records:\n  R:\n    packed: %s\n    fields:\n' "${2:-false}"
    numbered $(($1 / 2)) '      - {name: n#, range: [0, 2], default: 1}\n      - {name: c#, type: Colour}'
}

large_packed() { large_checked "$1" true; }

large_reals() {
    printf 'records:\n  R:\n    fields:\n'
    numbered "$1" '      - {name: f#, real: [0, 1], step: 0.5}'
}

large_nested() {
    printf 'records:\n  Part: {fields: [{name: n, range: [0, 2]}]}\n  R:\n    fields:\n'
    numbered "$1" '      - {name: f#, type: Part}'
}

large_array() { printf 'records:\n  R: {fields: [{name: f, range: [0, 2], count: %d}]}\n' "$1"; }

# members KIND COUNT VALUE: member `m7` has the value that the awk expression gives for i = 7.
members() {
    printf 'types:\n  T:\n    %s:\n' "$1"
    awk "BEGIN { for (i = 0; i < $2; i++) printf \"      m%d: %.0f\\n\", i, $3 }"
    printf 'records:\n  R: {fields: [{name: f, type: T}]}\n'
}

large_dense() { members enum "$1" i; }
large_sparse() { members enum "$1" 'i * i + i'; }
large_flags() { members flags "$1" '3 * i + 3'; }

large_cases() {
    printf 'records:\n'
    numbered "$1" '  C#: {fields: [{name: n#, range: [0, 2], default: 1}]}'
    printf '  R:\n    fields:\n      - name: tag\n        enum:\n'
    numbered "$1" '          - m#'
    printf '      - name: f\n        switch: tag\n        cases:\n'
    numbered "$1" '          m#: C#'
}

large_chains() {
    large_bits "$1"
    printf 'tables:\n  t: {key: [k], columns: [{name: k, bits: 16}, {name: v, bits: 1}]}\n'
    printf 'lookups:\n  R:\n    fields:\n'
    numbered "$1" '      f#: {steps: [{from: t, where: {k: #}, take: v}]}'
}

# COUNT properties and a quarter as many kinds. Property P is sent nearer than 10 * (P + 1), but
# kind K is never sent property 4 * K, and is sent the next one only nearer than 10.
large_kinds() {
    awk -v count="$1" 'BEGIN {
        print "kinds:"
        for (k = 0; 4 * k < count; k++) printf "  - k%d\n", k
        print "properties:"
        for (p = 0; p < count; p++) {
            own = p % 4 > 1 ? "" : sprintf(", k%d: %s", p / 4, p % 4 ? 10 : "never")
            printf "  P%d: {index: %d, bits: 1, threshold: %d, send: {default: near%s}}\n", p, p, 10 * (p + 1), own
        }
    }'
}
