#!/usr/bin/env bash
# The NL_BIG_ENDIAN order of the bit-fields agrees with target c on s390x.
# shellcheck source=tests/targets/nel/common.sh
source "$ROOT/tests/targets/nel/common.sh"
need clang++ s390x-linux-gnu-gcc qemu-s390x

# The program uses no string, so a name in place of the class spares a C++ library for s390x.
printf '#pragma once\nnamespace std { class string {}; }\n' >string
generate "$SCHEMA"
compile clang++ --target=s390x-linux-gnu -std=c++03 -nostdinc++ -fno-exceptions -c "$HERE/fields.cpp"
s390x-linux-gnu-gcc -static -o fields fields.o
qemu-s390x ./fields
