#!/usr/bin/env bash
# A reviewer finds each accessor whole with grep, and a bit map that names every field of a record.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"

layoutc generate "$ROOT/schema/ryzom.yaml" -o .
sed -nE 's/^#define ry_([A-Za-z0-9]+)_(\w+)_SHIFT .*/\1 \2/p' ryzom.h >fields
has fields 'Bars HitPoints'

while read -r record field; do
    for accessor in "get_$field" "set_$field" "set_${field}_unchecked"; do
        grep -qE "^static inline \w+ ry_${record}_$accessor\([^)]*\) \{ .* \}$" ryzom.h ||
            fail "ry_${record}_$accessor is not on one line"
    done
    sed -n "/^\/\* ---- $record ----/,/^typedef union/p" ryzom.h >comment
    grep -qE "^ \* .*\b$field\b" comment || fail "the bit map of $record lacks $field"
done <fields
