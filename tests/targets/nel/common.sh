# shellcheck shell=bash
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"

SCHEMA=$ROOT/schema/ryzom.yaml

# compile COMPILER ARGUMENT...: strictly, against the stand-ins and the output in the current folder.
compile() { "$1" "${STRICT[@]}" -I. -isystem c -I"$HERE/stand_in" -I"$ROOT/tests" "${@:2}"; }

# generate SCHEMA: writes target `nel` here. Target `c` goes to a system folder, since its
# `long long` is an extension to C++03.
generate() {
    layoutc generate "$1" --target nel -o .
    layoutc generate "$1" --target c -o c
}

# edit SED_SCRIPT: writes a changed copy of the schema to ryzom.yaml.
edit() {
    sed -E "$1" "$SCHEMA" >ryzom.yaml
    ! cmp -s "$SCHEMA" ryzom.yaml || fail "this changes nothing: $1"
}

# refuses SED_SCRIPT TEXT...: the edited schema is valid, but the target fails with each text.
refuses() {
    local text
    edit "$1"
    exits 0 layoutc check ryzom.yaml
    exits 2 layoutc generate ryzom.yaml --target c --target nel -o output
    for text in "${@:2}"; do
        has err "$text"
    done
    [[ -z $(find . -path './output/*') ]] || fail "output was written after: $1"
}

# new_property INDEX: a sed script that adds the property MOOD.
new_property() {
    printf '%s\\n' '/^  OUTPOST_INFOS:/i\  MOOD:' "    index: $1" '    bits: 5' '    threshold: 7000' \
        '    send: {default: near, self: always, npc: 900, creature: never}' \
        '    extra: {nel: {short: MOO, mirror: Mood, type: uint8}}'
    printf '\n%s' 's/\[BARS, VISUAL_FX\]/[BARS, [VISUAL_FX, MOOD]]/'
}
