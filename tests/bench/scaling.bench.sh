#!/usr/bin/env bash
# Every command on an input and on one ten times its size: the ratios of time and of peak memory.
# Arguments choose among the ways to grow. A ratio over the limit is marked with `!`.
source "$(dirname "$0")/common.sh"

LIMIT=12
ROUNDS=$(((ROUNDS + 2) / 3))

# grow_NAME COUNT WIDTH goes on from a schema's `pools`, and ends in its `records`.
# WIDTH differs between the old schema and the new, so that there is as much to report.

grow_records() {
    awk -v count="$1" -v width="$2" 'BEGIN {
        print "records:"
        for (i = 0; i < count; i++) {
            printf "  Entity%d:\n    bits: 64\n", i
            print "    extra: {nel: {raw: Raw, sub_data: Parts}}\n    fields:"
            for (j = 0; j < 10; j++)
                printf "      - {name: f%d, bits: %d}\n", j, j ? (i + j) % 5 + 1 : width
        }
    }'
}

grow_fields() {
    awk -v count="$1" -v width="$2" 'BEGIN {
        print "records:"
        for (i = 0; i < 4; i++) {
            printf "  Entity%d:\n    fields:\n", i
            for (j = 0; j < count; j++)
                printf "      - {name: f%d, bits: %d}\n", j, j % 2 ? 1 : width
        }
    }'
}

grow_members() {
    awk -v count="$1" -v width="$2" 'BEGIN {
        print "types:\n  Item:\n    bits: 32\n    enum:"
        for (i = 0; i < count; i++) printf "      item%d: %d\n", i, i * width
        print "records:\n  Entity0:\n    fields:\n      - {name: f0, type: Item}"
    }'
}

# properties COUNT: of the sort that target nel takes. Past the fourth, each has its own record.
properties() {
    awk -v count="$1" '
        function tree(low, high, middle) {
            middle = int((low + high) / 2)
            return high - low == 1 ? "P" low : "[" tree(low, middle) ", " tree(middle, high) "]"
        }
        BEGIN {
            print "kinds: [player, npc]\ntree: [P0, [P1, " tree(2, count) "]]\nproperties:"
            for (i = 0; i < count; i++) {
                printf "  P%d:\n    index: %d\n    continuous: %s\n", i, i, i < 2 ? "true" : "false"
                print i < 4 ? "    bits: 32" : "    records: [Entity" i "]"
                printf "    threshold: %d\n    send: near\n", 1000 * (i % 8 + 1)
                printf "    extra: {nel: {short: S%d, mirror: M%d, type: uint64}}\n", i, i
            }
        }'
}

grow_properties() { grow_records "$@"; }

grow_includes() {
    mkdir -p "parts$2"
    awk -v count="$1" -v width="$2" 'BEGIN {
        print "include:"
        for (i = 0; i < count; i++) {
            file = "parts" width "/part" i ".yaml"
            print "  - " file
            printf "layoutc: 1\nrecords:\n  Entity%d:\n    fields:\n", i >file
            printf "      - {name: f0, bits: %d}\n      - {name: f1, bits: 5}\n", width >file
            close(file)
        }
        print "records:"
    }'
}

grow_lookups() {
    awk -v count="$1" -v width="$2" 'BEGIN {
        print "tables:"
        for (i = 0; i < count; i++)
            printf "  t%d: {key: [id], columns: [{name: id, bits: 32}, {name: v, bits: %d}]}\n",
                i, width
        print "lookups:"
        for (i = 0; i < count; i++) {
            printf "  Entity%d:\n    inputs: [{name: id, bits: 32}]\n    fields:\n", i
            printf "      f0: [{from: t%d, where: {id: $id}, take: v}]\n", i
        }
        print "records:"
        for (i = 0; i < count; i++)
            printf "  Entity%d: {fields: [{name: f0, bits: %d}, {name: f1, bits: 5}]}\n",
                i, width
    }'
}

# One pool of all the records, whose fields are renamed with `was`.
grow_pool() {
    awk -v count="$1" -v width="$2" 'BEGIN {
        print "  all:"
        for (i = 0; i < count; i++) print "    - Entity" i
        print "records:"
        for (i = 0; i < count; i++) {
            printf "  Entity%d:\n    bits: 16\n    fields:\n", i
            printf "      - {name: f0, bits: %d}\n", width
            printf "      - {name: g%d_%d, bits: 5, was: [g%d_%d, h%d]}\n",
                i, width, i, width - 1, i
        }
    }'
}

# Three faults in each record: an unknown key, an unknown type and a width out of range.
grow_errors() {
    grow_records "$@" | sed 's/f1, bits/f1, bist/; s/f2, bits: /f2, type: T/; s/f3, bits: /&9/'
}

# schema GROWTH COUNT WIDTH: with a pool in which growing Left.a moves a field.
schema() {
    printf 'layoutc: 1\nprefix: g_\n'
    if [[ $1 == properties ]]; then properties "$2"; else properties 4; fi
    printf 'pools:\n  pair: [Left, Right]\n'
    "grow_$1" "$2" "$3"
    echo '  Left: {bits: 8, fields: [{name: a, bits: 4}, {name: b, bits: 4}]}'
    echo '  Right: {bits: 16, fields: [{name: c, bits: 4}]}'
}

# marked A B: their ratio.
marked() {
    quotient "$1" "$2" 1
    (($1 <= LIMIT * $2)) || printf '!'
}

row() { printf '%-11s %-15s %8s %8s %7s %8s %7s\n' "$@"; }

# compare LABEL STATUS ARGUMENT...: runs layoutc in the folders `small` and `large`.
compare() {
    local label=$1 status=$2 round size
    shift 2
    MICROSECONDS=()
    for ((round = 0; round < ROUNDS; round++)); do
        for size in small large; do
            cd "$size" || exit
            sample "$size" "$status" "$LAYOUTC" "$@"
            cd ..
        done
    done
    row "$growth" "$label" "$(ms small)" "$(ms large)" \
        "$(marked "${MICROSECONDS[large]}" "${MICROSECONDS[small]}")" "$(mib large)" \
        "$(marked "${KIB[large]}" "${KIB[small]}")"
}

compare_commands() {
    local target
    for target in c codec docs; do
        compare "generate $target" 0 generate new.yaml -o out --target "$target"
    done
    compare check 0 check new.yaml
    compare show 0 show new.yaml
    compare "show json" 0 show new.yaml --format json
    compare decode 0 decode new.yaml Entity0 0
    compare encode 0 encode new.yaml Entity0 f0=0
    compare diff 1 diff old.yaml new.yaml
    compare plan 0 plan new.yaml --set Left.a=64
    compare migrate 0 migrate old.yaml new.yaml -o out
}

# write_schemas COUNT: in the folder `small`, and ten times as large in `large`.
write_schemas() {
    local size count=$1
    for size in small large; do
        rm -rf "$size"
        mkdir "$size"
        (cd "$size" && schema "$growth" "$count" 2 >old.yaml)
        (cd "$size" && schema "$growth" "$count" 3 >new.yaml)
        count=$((count * 10))
    done
}

declare -A USUAL=([records]=300 [fields]=200 [members]=2000 [properties]=100 [includes]=200
    [lookups]=200 [pool]=300 [errors]=500)
NEL_PROPERTIES=25 # target nel takes 254 at most
(($#)) || set -- records fields members properties includes lookups pool errors

row growth command "1x ms" "10x ms" time "10x MiB" memory
for growth; do
    write_schemas "${USUAL[$growth]}"
    if [[ $growth == errors ]]; then
        compare check 2 check new.yaml
        continue
    fi
    compare_commands
    [[ $growth != properties ]] || write_schemas "$NEL_PROPERTIES"
    compare "generate nel" 0 generate new.yaml -o out --target nel
done
