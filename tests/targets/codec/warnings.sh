#!/usr/bin/env bash
# warnings.sh CC CXX MAKE_CASE: codecs compile without a warning, alone and together.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
need "$1" "$2"

"$3" 4
printf 'layoutc: 1\nprefix: none_\n' >nothing.yaml
for schema in random.yaml nothing.yaml "$HERE/awkward.yaml" "$ROOT/schema/ryzom.yaml"; do
    layoutc generate "$schema" -o include --target codec
done
lacks include/nothing_codec.h none_update
has include/random_codec.h rn_update_write_part1

for header in include/*_codec.h; do
    printf '#include "%s"\nint alone;\n' "$header" >alone.c
    "$1" -std=c99 "${STRICT[@]}" -c alone.c
done

printf '#include "%s"\n' include/*_codec.h include/*_codec.h >all.c
"$1" -std=c99 "${STRICT[@]}" -c all.c
"$1" -std=c99 "${STRICT[@]}" -O2 -c all.c
for standard in c++11 c++20; do
    "$2" -x c++ -std=$standard "${STRICT[@]}" -Wold-style-cast -c all.c
done

# Only the compiler's own headers are within reach.
"$1" -std=c99 "${STRICT[@]}" -ffreestanding -nostdinc -isystem "$("$1" -print-file-name=include)" \
    -c all.c

cat >ahead.c <<'END'
struct aw_update;
struct layoutc_reader;
struct layoutc_writer;
int relay(struct layoutc_reader *r, struct layoutc_writer *w, struct aw_update *u);
#include "include/awkward_codec.h"
int relay(layoutc_reader *r, layoutc_writer *w, aw_update *u)
{
    return aw_read_update(r, u) && aw_write_update(w, u);
}
END
"$1" -std=c99 "${STRICT[@]}" -c ahead.c
"$2" -x c++ "${STRICT[@]}" -c ahead.c
