#!/usr/bin/env bash
# stream.sh PLATFORM: stream_test.c passes there.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
# shellcheck source=tests/support/platform.sh
source "$ROOT/tests/support/platform.sh"

use_platform "$1"
for schema in "$ROOT/schema/ryzom.yaml" "$HERE/awkward.yaml"; do
    layoutc generate "$schema" -o . --target codec
done
compile -o program "$HERE/stream_test.c" "$HERE/wire.c"
run ./program
