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
