#!/usr/bin/env bash
# A copy of examples/server builds against a fresh install, and prints what it should.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
need ninja

cmake --install "$BUILD" --prefix "$SCRATCH/prefix"
cp -R "$ROOT/examples/server" .
cmake -S server -B build -G Ninja -DCMAKE_PREFIX_PATH="$SCRATCH/prefix" -DCMAKE_C_FLAGS="${STRICT[*]}"
has build/CMakeCache.txt "layoutc_DIR:PATH=$SCRATCH/prefix/"
cmake --build build
exits 0 build/server
same "$HERE/server.expected" out
