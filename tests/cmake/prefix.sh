#!/usr/bin/env bash
# INCLUDE_PREFIX, in a project with old policies and the plain form of target_link_libraries.
# shellcheck source=tests/cmake/consumer.sh
source "$ROOT/tests/cmake/consumer.sh"

install_package
cat >CMakeLists.txt <<'EOF'
cmake_minimum_required(VERSION 3.10)
project(server C)
enable_testing()
find_package(layoutc REQUIRED)
layoutc_add_library(game_layout SCHEMA game.yaml INCLUDE_PREFIX ${FOLDER} COMMITTED kept)
add_library(share share.c)
target_link_libraries(share game_layout)
add_executable(server main.c)
target_link_libraries(server share)
EOF
write_schema game 3
write_main game
sed -i 's|"game.h"|"game_share/game.h"|' main.c
echo '#include <game_share/game.h>' >share.c

exits 0 configure -DFOLDER=game_share
build
prints 3 server
build_does_nothing
write_schema game 4
build
prints 4 server

echo "The committed folder can stand in for the library on an include path."
build_target game_layout_update
same "$(generated game_layout)" kept
exits 0 ctest --test-dir "$BINARY" -R game_layout_is_current --no-tests=error
exits 0 cc -Ikept -c main.c

echo "After a change of folder, the header is no longer found in the old one."
exits 0 configure -DFOLDER=common/layouts/
build_fails
has "$OUT" game_share/game.h
sed -i 's|game_share|common/layouts|' main.c share.c
build
prints 4 server
