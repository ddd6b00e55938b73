#!/usr/bin/env bash
# The diagram agrees with the model, and nothing in it overlaps or leaves the sheet.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
need jq

for schema in "$HERE"/{hard,long}.yaml "$ROOT/schema/ryzom.yaml"; do
    layoutc show "$schema" --format json --target docs >data.json
    jq -r -f "$HERE/geometry.jq" data.json >faults
    [[ ! -s faults ]] || fail "$schema: $(cat faults)"
done

# Keys stay distinct after the alphabet runs out.
{
    echo "{layoutc: 1, prefix: m_, records: {Many: {fields: ["
    printf '{name: f%d, bits: 1},\n' {1..120}
    echo "]}}}"
} >many.yaml
layoutc show many.yaml --format json --target docs >data.json
[[ $(jq '[.diagram[0].panels[0].legend[].key] | unique | length' data.json) == 120 ]] ||
    fail "two fields share a key"
