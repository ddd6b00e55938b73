#!/usr/bin/env bash
# What it costs to compile the header of target `cpp` as a schema's records, fields and members grow
# tenfold, and beside flatc's header. Arguments choose among the compilers.
source "$(dirname "$0")/compile.sh"
need flatc

many_records() { records "$1" yaml; }

# many_fields COUNT: one record, in which every other field refuses a value.
many_fields() {
    printf 'layoutc: 1\nprefix: g_\nrecords:\n  Entity1:\n    fields:\n'
    awk -v count="$1" 'BEGIN {
        for (i = 0; i < count; i++)
            printf "      - {name: f%d, %s}\n", i, i % 2 ? "bits: 1" : "capacity: 1"
    }'
}

# many_members COUNT: an enum with gaps.
many_members() {
    printf 'layoutc: 1\nprefix: g_\nrecords:\n  Entity1: {fields: [{name: f0, type: Item}]}\n'
    printf 'types:\n  Item:\n    enum:\n'
    awk -v count="$1" 'BEGIN { for (i = 0; i < count; i++) printf "      item%d: %d\n", i, 3 * i }'
}

cat >use.cpp <<'END'
#include "game.hpp"
std::string show(const std::uint8_t *bytes, std::size_t size)
{
    const auto entity = g::Entity1::from_bytes(bytes, size);
    return entity ? entity->to_string() : "";
}
bool judge(const g::Entity1 &entity) { return entity.is_valid(); }
END

(($#)) || set -- g++ clang++
growth_heading growth
for growth in "records 100 1000" "fields 409 4090" "members 5000 50000"; do
    read -r name small large <<<"$growth"
    generate_sizes "$small" "$large" "many_$name"
    for compiler; do
        compare_growth "$name" "$compiler"
    done
done

beside_row() { printf '%-8s %-8s %8s %8s %10s %8s %9s\n' "$@"; }

echo
beside_row records compiler "ours ms" "flatc ms" ours/flatc "ours MiB" "flatc MiB"
echo '#include "game.hpp"' >ours.cpp
echo '#include "game_generated.h"' >flatc.cpp
for count in 100 1000; do
    records "$count" yaml >game.yaml
    records "$count" fbs >game.fbs
    layoutc generate game.yaml -o . --target cpp
    flatc --cpp --gen-mutable game.fbs
    for compiler; do
        MICROSECONDS=()
        for ((round = 0; round < COMPILE_ROUNDS; round++)); do
            for side in ours flatc; do
                sample "$side" 0 "$compiler" -std=c++17 -O2 -c "$side.cpp"
            done
        done
        beside_row "$count" "$compiler" "$(ms ours)" "$(ms flatc)" "$(ratio ours flatc)" \
            "$(mib ours)" "$(mib flatc)"
    done
done
