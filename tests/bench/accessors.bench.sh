#!/usr/bin/env bash
# Generated accessors against hand-written shifts, and what Ryzom's headers add to a compile.
source "$(dirname "$0")/common.sh"

"$BUILD/bench_accessors" "$ROUNDS"

# The baseline includes the standard headers that ryzom.h does.
grep '^#include <' "$ROOT/generated/ryzom.h" >standard.c
echo '#include "ryzom.h"' >ryzom.c
echo '#include "ryzom_codec.h"' >codec.c

row() { printf '%-9s %17s %16s %22s\n' "$@"; }
added() { quotient $((MICROSECONDS[$1] - MICROSECONDS[standard])) 1000 1; }

echo
row "ms at -O2" "standard headers" "ryzom.h adds" "ryzom_codec.h adds"
for compiler in gcc:c g++:c++ clang:c clang++:c++; do
    command -v "${compiler%:*}" >/dev/null || continue
    MICROSECONDS=()
    for ((round = 0; round < ROUNDS; round++)); do
        for unit in standard ryzom codec; do
            sample "$unit" 0 "${compiler%:*}" -x "${compiler#*:}" -O2 -I "$ROOT/generated" \
                -c "$unit.c" -o out
        done
    done
    row "${compiler%:*}" "$(ms standard)" "$(added ryzom)" "$(added codec)"
done
