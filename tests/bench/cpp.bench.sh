#!/usr/bin/env bash
# Target `cpp` against the hand-written accessors and codecs that target `c` is measured against,
# and against bit-fields, std::bitset and SDSL.
source "$(dirname "$0")/common.sh"

"$BUILD/bench_cpp_accessors" "$ROUNDS"
echo
"$BUILD/bench_cpp_codec" "$ROUNDS"
