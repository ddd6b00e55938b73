#!/usr/bin/env bash
# random.sh MAKE_CASE PLATFORM SEED...: the code for random schemas agrees with the reference, whose
# bytes are the same on every platform.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
# shellcheck source=tests/support/platform.sh
source "$ROOT/tests/support/platform.sh"

make_case=$1
use_platform "$2"
compile -c "$HERE"/random/check*.c "$ROOT"/tests/support/sketch_*.c

for seed in "${@:3}"; do
    "$make_case" schema "$seed" >random.yaml
    "$make_case" probes "$seed" >probes.c
    layoutc generate random.yaml -o . --target codec
    compile -o check probes.c ./*.o -lm
    run ./check >progress || fail "seed $seed, at $(tail -n 1 progress)"
done
