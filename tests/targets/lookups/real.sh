#!/usr/bin/env bash
# The game's own rows give each chain's expected result, and every armour tier gives its camo.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
need_data gro

flags=(-std=c99 "${STRICT[@]}" "${SANITIZE[@]}" -I. -I"$ROOT/tests")

# only FIELD: schema/gro.yaml with that chain and, for the steps that it names, helmet's.
only() {
    awk -v field="$1:" '
        /^lookups:/ { inside = 1 }
        inside && /^      [a-zA-Z]+:/ { dropped = $1 != field && $1 != "helmet:" }
        !dropped' "$ROOT/schema/gro.yaml"
}

# build CHAIN FIELD: a program from the schema on standard input.
build() {
    cat >gro.yaml
    layoutc generate gro.yaml -o .
    [[ -f world.o ]] || cc "${flags[@]}" -c "$HERE/world.c"
    cc "${flags[@]}" -DGET="gro_CharacterVisual_get_$2" -o "$1" "$HERE/real_rows.c" world.o
}

by_id() { sed 's/key: \[class_id\]/key: [id]/; /from: ability/s/class_id/id/'; }
via_user_item() { sed 's/^\( *- \){from: ability/\1*owned_item\n&/'; }

only helmet | build helmet helmet
only head | build head head
only skinTone | build skin_tone skinTone
only camo | build camo camo
only power | build power power
only power | by_id | build power_alt_by_id power
only power | by_id | via_user_item | build power_alt_via_user_item power

for year in 2020 2025; do
    rows=$DATA/gro/$year
    tail -n +2 "$rows/expected.csv" | sort >expected
    cut -d, -f3 expected | sort -u | while read -r chain; do
        (cd "$rows" && "$SCRATCH/$chain") | sed "s/,/,$chain,/2"
    done | sort >actual
    [[ -s actual ]] || fail "no chain ran for $year"
    same expected actual
done

# The persona wears each tier in turn: its armour is the item with inventory id 1.
mkdir worn
cp "$DATA"/gro/2025/*.csv worn
chmod u+w worn/user_item.csv
tiers=0
while IFS=, read -r tier camo _; do
    sed "s/^1,1,.*/1,1,$tier/" "$DATA/gro/2025/user_item.csv" >worn/user_item.csv
    (cd worn && exits 0 ../camo)
    has out "1,0,ok,$camo,"
    tiers=$((tiers + 1))
done < <(tail -n +2 worn/expected_camo_by_tier.csv)
((tiers == 43)) || fail "$tiers tiers, not 43"
