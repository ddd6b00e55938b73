#!/usr/bin/env bash
# ryzom.sh PLATFORM own|outside: recorded updates are written and read bit for bit, optimised.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
# shellcheck source=tests/support/platform.sh
source "$ROOT/tests/support/platform.sh"

updates=$HERE/updates.txt
if [[ $2 == outside ]]; then
    need_data ryzom
    updates=$DATA/ryzom/updates.txt
fi
use_platform "$1"
layoutc generate "$ROOT/schema/ryzom.yaml" -o . --target codec
compile -O2 -o program "$HERE/ryzom_test.c"
exits 0 run ./program <"$updates"
has out "$(grep -c . "$updates") updates"
