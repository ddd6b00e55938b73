# shellcheck shell=bash
# Before-and-after cases. A case is one file, which shows both schemas as a unified diff does:
#
#     # A comment, if the case needs one.
#      layoutc: 1
#      prefix: g_
#     -constants: {FAR: 500}
#     +constants: {FAR: 600}
#
#     Changes:
#     constant-changed FAR behaviour
#
# A line that starts with a digit belongs to the release of that version, in the new history.
# To rewrite what follows `Changes:`, run the test with UPDATE=1, and then read `git diff`.
# Source this after test.sh.

# unpack CASE: writes before.yaml and after.yaml.
unpack() {
    sed -n '/^Changes:$/q; s/^[ -]//p' "$1" >before.yaml
    sed -n '/^Changes:$/q; s/^[ +]//p' "$1" >after.yaml
    rm -rf after.released
    if grep -q '^[0-9]' "$1"; then
        mkdir after.released
        awk '/^[0-9]/ { print substr($0, 2) >("after.released/" substr($0, 1, 1) ".yaml") }' "$1"
    fi
}

# changes OLD NEW: a line for each, "rule path impact,impact", and " < cause" for a pushed field.
changes() {
    layoutc diff "$1" "$2" --format json --fail-on none | jq -r '[.changes[] |
        [.rule, .path, (.impacts | join(",")), (.cause | values | "< " + .)] |
        map(select(. != "")) | join(" ")] | sort | .[] // "none"'
}

# check_cases CASE...: each gives exactly the changes that it lists. All that do not are shown.
check_cases() {
    local file wrong=0
    for file; do
        unpack "$file"
        ! cmp -s before.yaml after.yaml || fail "$file has the same schema before and after"
        sed '/^Changes:$/q' "$file" >actual
        changes before.yaml after.yaml >>actual || fail "$file is refused"
        if [[ ${UPDATE:-} == 1 ]]; then
            cp actual "$file"
        fi
        diff -u "$file" actual >&2 || wrong=$((wrong + 1))
    done
    ((wrong == 0)) || fail "$wrong of $# cases give other changes. UPDATE=1 rewrites them."
}
