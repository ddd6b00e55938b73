#!/usr/bin/env bash
# ryzom_facts.sh RYZOM_TABLE: the header for schema/ryzom.yaml agrees with the facts about Ryzom.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
need_data ryzom
need cc
facts=$DATA/ryzom
schema=$ROOT/schema/ryzom.yaml

# Offsets, widths, names and indices. The tables lack the forage source's readings.
{
    echo '#include "ryzom.h"'
    echo '#define EQUAL(name, value) _Static_assert(name == value, #name " is not " #value)'
    awk -f "$HERE/ryzom_records.awk" "$facts/README.md"
    awk -F, 'NR > 1 { printf "EQUAL(ry_PROPERTY_%s, %d);\n", $2, $1 }' "$facts/properties.csv"
    printf 'EQUAL(ry_Forage%s_USED_BITS, %d);\n' Bars 29 Orientation 21 VisualFx 11
} >facts.c
layoutc generate "$schema" -o .
cc -std=c11 -fsyntax-only facts.c

# No record has escaped that comparison.
grep -o 'ry_[A-Za-z0-9]*_USED_BITS' facts.c | sort -u >compared
grep -o 'ry_[A-Za-z0-9]*_USED_BITS' ryzom.h | sort -u >generated
same compared generated

# Values in use, which leave no trace in C.
grep -oE '[A-Za-z]+:[0-9]+\([0-9]+\)' "$facts/README.md" | sed -E 's/:.*\(|\)/ /g' | sort >expected
sed -nE 's/^ *(- \{name: )?([A-Za-z]+)[,:].* used: ([0-9]+).*/\2 \3 /p' "$schema" | sort >actual
same expected actual

# Texts, registered widths, thresholds and send rules. A row without rules is a slot, and shares
# those of the row above.
awk -F, 'NR > 1 {
    if ($6 != "") {
        rules = $6
        for (column = 9; column <= NF; column++) rules = rules "," ($column == "near" ? $6 : $column)
    }
    printf "%d,%s,%d,%s\n", $1, ($3 == "" ? $2 : $3), $5, rules
}' "$facts/properties.csv" >expected
"$1" >actual
same expected actual
