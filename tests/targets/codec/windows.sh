#!/usr/bin/env bash
# Codecs compile after windows.h, whose macros take many short names.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
need x86_64-w64-mingw32-gcc

for schema in "$HERE/awkward.yaml" "$ROOT/schema/ryzom.yaml"; do
    layoutc generate "$schema" -o . --target codec
done
printf '#include "%s"\n' windows.h ./*_codec.h >all.c
x86_64-w64-mingw32-gcc -std=c99 "${STRICT[@]}" -c all.c
