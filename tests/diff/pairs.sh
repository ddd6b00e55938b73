# shellcheck shell=bash
# Before-and-after tests: `before` is a schema, and `after` that schema edited by sed.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
need jq

cp "$HERE/base.yaml" before.yaml

# changes OLD NEW: a line for each, "rule path impact,impact", and " < cause" for a pushed field.
changes() {
    layoutc diff "$1" "$2" --format json --fail-on none | jq -r '.changes[] |
        [.rule, .path, (.impacts | join(",")), (.cause | values | "< " + .)] |
        map(select(. != "")) | join(" ")' | sort
}

# edit SED_SCRIPT CHANGE...: the edit gives exactly these changes.
edit() {
    sed -E "$1" before.yaml >after.yaml
    ! cmp -s before.yaml after.yaml || fail "the edit changes nothing: $1"
    changes before.yaml after.yaml >actual
    printf '%s\n' "${@:2}" | sed '/^$/d' | sort >expected
    diff -u expected actual >&2 || fail "after $1"
    cut -d' ' -f1 actual >>rules-seen
}
