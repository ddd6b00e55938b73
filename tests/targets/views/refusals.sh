#!/usr/bin/env bash
# A view that the database would refuse, cut short or confuse with another is not written.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"

# generates STATUS DIALECT FIELDS TABLES
generates() {
    printf 'layoutc: 1\nprefix: t_\nrecords: {R: {fields: [%s]}}\nstorage: {%s}\n' "$3" "$4" >s.yaml
    exits "$1" layoutc generate s.yaml -o made --target "$2"
}
repeat() { printf "%$1s" '' | sed "s/ /$2/g"; }
table() { echo "$1: {version: ${3:-v}, columns: {${2:-c: R}}}"; }
bit() { echo "{name: $1, bits: 1}"; }

for dialect in postgresql sqlite mysql; do
    generates 2 $dialect "$(bit a_0), {name: a, bits: 1, count: 2}" "$(table t)"
    has err "name \`c_a_0\`"
    generates 2 $dialect "$(bit a)" "$(table t 'c: R, c_a: R')"
    has err "name \`c_a\`"
    generates 2 $dialect "$(bit a)" "$(table t 'c: R' c_a)"
    has err "name \`c_a\`"
    generates 2 $dialect "$(bit a)" "$(table t), $(table t_fields)"
    has err "name \`t_fields\`"
    generates 2 $dialect "{name: a, bits: 1, count: 64}" "$(table t "$(printf 'c%s: R, ' {1..64})")"
    has err 'would have 4161 columns'
done

generates 0 postgresql "$(bit a), $(bit A)" "$(table t)"
generates 2 sqlite "$(bit a), $(bit A)" "$(table t)"
generates 2 mysql "$(bit a), $(bit A)" "$(table t)"

# PostgreSQL counts bytes, and MySQL characters.
generates 0 postgresql "$(bit "$(repeat 61 a)")" "$(table t)"
generates 2 postgresql "$(bit "$(repeat 62 a)")" "$(table t)"
has err 'at most 63 bytes'
generates 2 postgresql "$(bit a)" "$(table "$(repeat 29 é)")"
generates 0 mysql "$(bit "$(repeat 62 a)")" "$(table "$(repeat 57 é)")"
generates 2 mysql "$(bit a)" "$(table "$(repeat 58 é)")"
has err 'at most 64 characters'
generates 0 sqlite "$(bit "$(repeat 200 a)")" "$(table t)"
