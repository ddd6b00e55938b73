#!/usr/bin/env bash
# A step may name a member or a truth value, and a field its flags, in place of their numbers.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"

schema() {
    cat <<END
layoutc: 1
prefix: g_
types: {Slot: {enum: [head, hand]}}
records: {R: {fields: [{name: a, bits: 4}, {name: f, flags: [A, B]}]}}
tables: {t: {columns: [{name: slot, type: Slot}, {name: worn, type: bool}, {name: id, bits: 4}]}}
lookups: {R: {fields: {a: [{from: t, where: {slot: $1, worn: $2}, take: id}], f: $3}}}
END
}

mkdir words numbers
schema hand true '[A, B]' >words/s.yaml
schema 1 1 3 >numbers/s.yaml
layoutc generate words/s.yaml -o words
layoutc generate numbers/s.yaml -o numbers
same numbers/s.h words/s.h

exits 0 layoutc show numbers/s.yaml
has out 't(slot = hand, worn = true).id'
has out 'A|B'
