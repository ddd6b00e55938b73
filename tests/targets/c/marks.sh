#!/usr/bin/env bash
# The templates mark every name that they declare: a constant that would get any identifier of the
# generated headers is refused. The schema reaches every declaration, and its members and parameters
# start with the prefix too, since a macro can hit those.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
need cc

cp "$HERE/schemas/marks.yaml" .
layoutc generate marks.yaml -o . --target c --target codec
cc -E -dD -P marks_codec.h | sed 's/"[^"]*"//g' | grep -oE '\bp_\w+' | sort -u >names
has names p_read_update

while read -r name; do
    sed "s/^constants: {/&${name#p_}: 1, /" marks.yaml >clash.yaml
    [[ $name == p_LIMIT ]] || exits 2 layoutc check clash.yaml
    [[ $name == p_LIMIT ]] || has err "C name \`$name\`"
done <names
