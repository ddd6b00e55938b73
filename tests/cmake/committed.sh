#!/usr/bin/env bash
# A project that commits its headers.
# shellcheck source=tests/cmake/consumer.sh
source "$ROOT/tests/cmake/consumer.sh"

is_current() { ctest --test-dir "$BINARY" -R '^game_layout_is_current$' --no-tests=error -V; }
CTEST_FAILED=8

install_package
write_project <<'EOF'
enable_testing()
find_package(layoutc REQUIRED)
layoutc_add_library(game_layout SCHEMA game.yaml COMMITTED "kept headers")
add_executable(server main.c)
target_link_libraries(server PRIVATE game_layout)
EOF
write_schema game 3
write_main game
header=$(generated game_layout)/game.h

exits 0 configure
build
exits "$CTEST_FAILED" is_current
build_target game_layout_update
same "$header" "kept headers/game.h"
exits 0 is_current

echo "After an edit the build is fresh, and the committed copy is stale until it is updated."
cp "kept headers/game.h" old.h
write_schema game 4
build
prints 4 server
exits "$CTEST_FAILED" is_current
has "$OUT" '[stale-output]'
same old.h "kept headers/game.h"
build_target game_layout_update
exits 0 is_current

echo "Cleaning deletes only the copy in the build tree."
cp "$header" new.h
build_target clean
[[ ! -e $header ]] || fail "clean left $header"
same new.h "kept headers/game.h"
build
prints 4 server
