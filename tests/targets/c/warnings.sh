#!/usr/bin/env bash
# warnings.sh CC CXX MAKE_CASE SCHEMA...: headers compile without a warning in every dialect, alone
# and together, and C and C++ files that include them all link into one program.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
cc=$1 cxx=$2
need "$cc" "$cxx"

"$3" schema 1000 >random.yaml
printf 'layoutc: 1\nprefix: none_\n' >nothing.yaml
for schema in random.yaml nothing.yaml "${@:4}"; do
    layoutc generate "$schema" -o include
done

for header in include/*.h; do
    printf '#include "%s"\nint alone;\n' "$header" >alone.c
    "$cc" -std=c99 "${STRICT[@]}" -fsyntax-only alone.c
done

# Each header comes twice, after standard ones whose macros could capture a name.
{
    printf '#include <%s.h>\n' assert errno limits math stdio stdlib
    printf '#include "%s"\n' include/*.h include/*.h
} >all.h
printf '#include "all.h"\nint main(void) { return !ry_property_text(0); }\n' >main.c
printf '#include "all.h"\nconst char *other() { return ry_property_text(0); }\n' >other.cpp

for standard in c99 c11 c17 gnu17; do
    "$cc" -std=$standard "${STRICT[@]}" -c main.c
done
for standard in c++11 c++14 c++17 c++20 gnu++20; do
    "$cxx" -std=$standard "${STRICT[@]}" -c other.cpp
done
"$cxx" -o program main.o other.o
./program
