#!/usr/bin/env bash
# warnings.sh CC CXX MAKE_CASE: codecs compile without a warning, alone and together.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
need "$1" "$2"

"$3" 3
printf 'layoutc: 1\nprefix: none_\n' >nothing.yaml
for schema in random.yaml nothing.yaml "$HERE/awkward.yaml" "$ROOT/schema/ryzom.yaml"; do
    layoutc generate "$schema" -o include --target c --target codec
done
lacks include/nothing_codec.h none_update

for header in include/*_codec.h; do
    printf '#include "%s"\nint alone;\n' "$header" >alone.c
    "$1" -std=c99 "${STRICT[@]}" -c alone.c
done

printf '#include "%s"\n' include/*_codec.h include/*_codec.h >all.c
"$1" -std=c99 "${STRICT[@]}" -c all.c
for standard in c++11 c++20; do
    "$2" -x c++ -std=$standard "${STRICT[@]}" -c all.c
done
