#!/usr/bin/env bash
# A clash of C names stops only `check` and the targets that would declare those names.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"

printf '%s\n' 'layoutc: 1' 'prefix: g_' >start.yaml
with() { cat start.yaml - >s.yaml; }

with <<<'records: {R: {bits: 8, fields: [{name: level, enum: [MIN, MID, MAX]}]}}'
exits 2 layoutc check s.yaml
has err "member \`MIN\` of \`R.level\` and field \`level\` of \`R\`"
for target in c codec nel; do
    exits 2 layoutc generate s.yaml -o output --target "$target"
    has err '[c-name-clash]'
done
exits 0 layoutc decode s.yaml R 2
has out MAX
exits 0 layoutc show s.yaml
exits 0 layoutc show s.yaml --format json
exits 0 layoutc diff s.yaml s.yaml
exits 0 layoutc plan s.yaml
exits 0 layoutc check s.yaml --target docs
exits 0 layoutc generate s.yaml -o output --target docs

with <<<$'constants: {update: 1}\nproperties: {P: {index: 0, bits: 1}}'
exits 2 layoutc check s.yaml
exits 2 layoutc generate s.yaml -o output --target c --target codec
exits 0 layoutc check s.yaml --target c
exits 0 layoutc generate s.yaml -o output

with <<<$'constants: {A: 1}\nrecords: {A: {bits: 8}}'
exits 2 layoutc check s.yaml
has err "record \`A\` and constant \`A\` would both get the C name \`g_A\`"
