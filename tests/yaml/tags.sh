#!/usr/bin/env bash
# YAML's standard tags.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"

mkdir dump
echo '{{extra|json}}' >dump/extra.mustache
schema() { printf 'layoutc: 1\nprefix: t_\n%s\n' "$1" >schema.yaml; }

# means YAML JSON
means() {
    schema "extra: {base: &base {a: 1}, it: $1}"
    exits 0 layoutc generate schema.yaml -o . --templates dump
    tr -d ' \n' <extra >actual
    has actual "\"it\":$2}"
}

means '!!str 5' '"5"'
means '! true' '"true"'
means '!!int "0x10"' 16
means '!<tag:yaml.org,2002:int> "7"' 7
means '!!float "1.5"' 1.5
means '!!bool "true"' true
means '!!null ""' null
means '!other 5' '"5"'
means '!!seq [!!map {}]' '[{}]'
means '{!!merge <<: *base}' '{"a":1}'
means '{!!merge "<<": [*base], b: 2}' '{"a":1,"b":2}'
means '{!!str <<: 1}' '{"<<":1}'
means '{! <<: 1}' '{"<<":1}'

for wrong in '!!int one' '!!bool 1' '!!null 0' '!!float x' '!!map []' '!!seq {}' '!!str []'; do
    schema "extra: {it: [$wrong]}"
    exits 2 layoutc check schema.yaml
    has err "cannot be read as \`${wrong% *}\`"
done

# Elsewhere, the place says how a scalar is read.
schema 'records: {R: {fields: [{name: a, bits: 5}]}}'
layoutc generate schema.yaml -o plain
schema 'types: !!null
tables: !!map
records: !!map {R: {doc: !!null ~, fields: !!seq [{name: !!str a, bits: !!str 5}]}}'
layoutc generate schema.yaml -o tagged
same plain tagged
