#!/usr/bin/env bash
# compile.sh COMPILER STANDARD C_TABLE: the output runs, and agrees with target c.
# shellcheck source=tests/targets/nel/common.sh
source "$ROOT/tests/targets/nel/common.sh"
need "$1"

generate "$SCHEMA"
for program in fields game operators table; do
    compile "$1" -std="$2" -o $program "$HERE/$program.cpp"
done
./fields
./operators
./game >said
has said 'Aura 0x1f, Link 0x3e0, Stamina 0x3f800'
has said 'saved HairType 511'
has said 'saved NameStringId 65535'
[[ $(grep -c ^saved said) == 18 ]] || fail "a character's save has 18 visual fields"
has said 'index 7: Target, filled by RowProperty'
has said 'index 19: , filled by TARGET_LIST'
has said 'notified of X'
lacks said 'notified of Z'
./table >rows

# Target c repeats a property's rules in its other slots, so only first indices are compared.
awk -F, 'NR > 1 && $5' rows | cut -d, -f1,2,4,5,8- >actual
sed -nE 's/^    index: ([0-9]+).*/^\1,/p' "$SCHEMA" >first_indices
"$3" | grep -f first_indices >expected
same expected actual
