# shellcheck shell=bash
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"

# game VERSION FIELDS [LINE...]: writes game.yaml, whose record Look has these fields.
game() {
    printf '%s\n' 'layoutc: 1' 'prefix: g_' "version: $1" "${@:3}" 'records:' \
        "  Look: {bits: 16, fields: [$2]}" >game.yaml
}

HAT='{name: hat, bits: 4}'
DYE='{name: dye, bits: 4}'
export HAT DYE

# refused RULE WORD...: layoutc fails with this rule.
refused() {
    exits 2 layoutc "${@:2}"
    has "$SCRATCH/err" "[$1]"
}

# holds NAME...: the history has these files and no others, not even hidden ones.
holds() {
    local found
    found=$(find game.released -mindepth 1 -printf '%f\n' | sort -n | xargs)
    [[ $found == "$*" ]] || fail "the history holds: $found"
}
