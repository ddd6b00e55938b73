#!/usr/bin/env bash
# platform.sh PLATFORM SCHEMA...: each schema's STEM_test.c passes there, optimised.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
# shellcheck source=tests/support/platform.sh
source "$ROOT/tests/support/platform.sh"

use_platform "$1"
for schema in "${@:2}"; do
    layoutc generate "$schema" -o .
    compile -O2 -o program "$HERE/$(basename "$schema" .yaml)_test.c"
    run ./program
done
