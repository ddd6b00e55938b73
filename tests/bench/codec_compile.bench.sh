#!/usr/bin/env bash
# What it costs to compile a codec of 102 properties, and one of 1,024, with its write and its read
# in use. Arguments choose among the compilers; a C++ compiler gets target `cpp`.
source "$(dirname "$0")/growth.sh"

# schema SHAPE COUNT: every 16th property has a trailer, and as many are lists or have a record.
schema() {
    awk -v shape="$1" -v count="$2" '
        function row(low, high, i, text) {
            for (i = low; i < high; i++) text = text (i > low ? ", " : "") "P" i
            return text
        }
        function balanced(low, high, middle) {
            if (high - low == 1) return "P" low
            middle = int((low + high) / 2)
            return "[" balanced(low, middle) ", " balanced(middle, high) "]"
        }
        function deep(level, levels) {
            return "[" row(int(count * level / levels), int(count * (level + 1) / levels)) \
                (level + 1 < levels ? ", " deep(level + 1, levels) : "") "]"
        }
        BEGIN {
            print "layoutc: 1\nprefix: g_\nrecords:\n  Hat: {fields: [{name: hat, capacity: 100}]}"
            if (shape != "flat") print "tree: " (shape == "deep" ? deep(0, 60) : balanced(0, count))
            print "properties:"
            for (i = 0; i < count; i++) {
                payload = "bits: " i * 37 % 64 + 1
                if (i % 16 == 3) payload = payload ", trailer: {name: tail, bits: 20}"
                if (i % 16 == 8) payload = "list: {length_bits: 4, item_bits: 8, max: 12}"
                if (i % 16 == 13) payload = "records: [Hat]"
                printf "  P%d: {index: %d, %s}\n", i, i, payload
            }
        }'
}

cat >use.c <<'END'
#include "game_codec.h"
bool put(layoutc_writer *w, const g_update *u) { return g_write_update(w, u); }
bool get(layoutc_reader *r, g_update *u) { return g_read_update(r, u); }
END
cat >use.cpp <<'END'
#include "game.hpp"
bool put(g::writer &w, const g::update &u) { return g::write_update(w, u); }
bool get(g::reader &r, g::update &u) { return g::read_update(r, u); }
END

(($#)) || set -- gcc clang g++ clang++
growth_heading tree
for shape in balanced flat deep; do
    generate_sizes 102 1024 schema "$shape"
    for compiler; do
        compare_growth "$shape" "$compiler"
    done
done
