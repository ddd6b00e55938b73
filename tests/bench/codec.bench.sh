#!/usr/bin/env bash
# The generated codec and ry_arbitrate against hand-written rivals, on Ryzom's updates.
source "$(dirname "$0")/common.sh"

"$BUILD/bench_codec" "$ROUNDS"
