#!/usr/bin/env bash
# compile.sh COMPILER STANDARD C_TABLE: the output runs, and agrees with target c.
# shellcheck source=tests/targets/nel/common.sh
source "$ROOT/tests/targets/nel/common.sh"
need "$1"

generate "$SCHEMA"
for program in fields operators table; do
    compile "$1" -std="$2" -o $program "$HERE/$program.cpp"
done
./fields
./operators
./table >rows

# Target c repeats a property's rules in its other slots, so only first indices are compared.
awk -F, 'NR > 1 && $5' rows | cut -d, -f1,2,4,5,8- >actual
sed -nE 's/^ +index: ([0-9]+).*/^\1,/p' "$SCHEMA" >first_indices
"$3" | grep -f first_indices >expected
same expected actual
