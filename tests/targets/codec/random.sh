#!/usr/bin/env bash
# random.sh MAKE_CASE PLATFORM SEED...: codecs of random schemas agree with the reference.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
# shellcheck source=tests/support/platform.sh
source "$ROOT/tests/support/platform.sh"

use_platform "$2"
compile -O1 -c "$HERE/wire.c"
for seed in "${@:3}"; do
    "$1" "$seed"
    layoutc generate random.yaml -o . --target codec
    compile -o program "$HERE/random_test.c" wire.o
    run ./program || fail "seed $seed"
done
