#!/usr/bin/env bash
# facts.sh NEL_TABLE: the output has Ryzom's own indices, tables and tree.
# shellcheck source=tests/targets/nel/common.sh
source "$ROOT/tests/targets/nel/common.sh"
need_data ryzom
need c++
properties=$DATA/ryzom/properties.csv

generate "$SCHEMA"
awk -F, 'BEGIN { print "#include \"ryzom_nel_properties.h\"\nusing namespace CLFECOMMON;" }
    NR > 1 { printf "static_assert(PROPERTY_%s == %d);\n", $2, $1 }
    $6 + 0 { printf "static_assert(THRESHOLD_%s == %d);\n", $2, $6 }
    END { print "static_assert(FIRST_DISCREET_PROPINDEX == 4 && LAST_CONTINUOUS_PROPERTY == 3);" }
' "$properties" >names.cpp
compile c++ -std=c++17 -fsyntax-only names.cpp

awk -F, 'NR > 1 { printf "s/([[,])%s([],])/\\1%d\\2/\n", $2, $1 }' "$properties" >to_indices.sed
{
    sed -n '/^ *\[POSITION,/,/^$/p' "$DATA/ryzom/README.md" | tr -d ' \n' | sed -Ef to_indices.sed
    echo
    awk -F, 'NR > 1 {
        printf "%d,%s,%s,%d,%d,%s,%s", $1, ($3 ? $3 : "UNKNOWN"), ($4 ? $4 : "???"), $5, $6, $7, $8
        for (column = 9; $6 && column <= NF; column++) printf ",%s", ($column == "near" ? $6 : $column)
        print ""
    }' "$properties"
} >expected
"$1" >actual
same expected actual
