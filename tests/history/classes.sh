#!/usr/bin/env bash
# classes.sh COMPILER: from C++, the functions take and fill classes, and only the right ones.
# shellcheck source=tests/history/common.sh
source "$ROOT/tests/history/common.sh"
need "$1"
compiler=$1

# `class` and `linux` are names that no class can have, and must not spoil the header.
cat >game.yaml <<'END'
layoutc: 1
prefix: g_
version: 1
records:
  Body: {bits: 64, fields: [{name: size, bits: 8}, {name: hat, bits: 4}]}
  Kit: {bits: 16, fields: [{name: boots, bits: 4}]}
  Wide: {bits: 128, fields: [{name: far, bits: 4}, {name: rest, bits: 4}]}
  class: {fields: [{name: one, bits: 1}]}
  linux: {fields: [{name: two, bits: 1}]}
END
exits 0 layoutc release game.yaml
sed -i 's/version: 1/version: 2/; s/size, bits: 8}, {name: hat, bits: 4/size, bits: 7/
        s/Kit: {\(.*\)]}/Gear: {was: Kit, \1, {name: hat, bits: 4, was: Body.hat}]}/
        s/{name: far, bits: 4}, //; s/name: one, bits: 1}/&, {name: far, bits: 4, was: Wide.far}/' game.yaml
exits 0 layoutc generate game.yaml -o made --target c --target history
exits 0 layoutc migrate game.released/1.yaml game.yaml -o made/old.h

compile() { "$compiler" "${STRICT[@]}" -Wno-long-long -Imade "$HERE/classes.cpp" "$@"; }
for standard in gnu++03 c++20; do
    compile -std=$standard -Wold-style-cast -o classes
    ./classes
done
for wrong in 'g_upgrade_Gear(1, gear, body, &gear)' 'g_upgrade_Gear(1, body, gear, &body)' \
    'g_migrate_v1_Body(gear, &body)'; do
    exits 1 compile -std=c++03 -fsyntax-only "-DWRONG=$wrong"
    has err accept
done
