#!/usr/bin/env bash
# own.sh CC CXX: lookups on made-up rows, under the sanitizers and without a warning as C and C++.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
need "$1" "$2"

layoutc generate "$ROOT/schema/gro.yaml" -o .
layoutc generate "$HERE/awkward.yaml" -o .
flags=("${STRICT[@]}" "${SANITIZE[@]}" -I. -I"$ROOT/tests")

"$1" -std=c99 "${flags[@]}" -o personas "$HERE/personas_test.c" "$HERE/world.c"
./personas
"$1" -std=c99 "${flags[@]}" -o awkward "$HERE/awkward_test.c"
./awkward
"$2" -x c++ -std=c++11 "${flags[@]}" -include gro.h -o awkward "$HERE/awkward_test.c"
./awkward
