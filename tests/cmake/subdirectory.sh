#!/usr/bin/env bash
# Under add_subdirectory, layoutc adds its generator to a project and nothing else.
# shellcheck source=tests/cmake/consumer.sh
source "$ROOT/tests/cmake/consumer.sh"

write_project <<EOF
enable_testing()
add_subdirectory("$ROOT" layoutc)
layoutc_add_library(game_layout SCHEMA game.yaml)
add_executable(server main.c)
target_link_libraries(server PRIVATE game_layout)
EOF
write_schema game 3
write_main game

exits 0 configure -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
build
prints 3 server

programs=$(find "$BINARY" -name CMakeFiles -prune -o -type f -executable -printf '%f\n' | sort | xargs)
[[ $programs == "layoutc server" ]] || fail "the build made: $programs"

echo "No flag or setting leaks."
lacks "$BINARY/compile_commands.json" -Werror
grep '"command".*server\.dir' "$BINARY/compile_commands.json" >server_command
has server_command layoutc-generated
for flag in ' -W' ' -std' ' -D' ' -O' ' -pedantic' "$ROOT/generator"; do
    lacks server_command "$flag"
done
grep -qx 'CMAKE_BUILD_TYPE:STRING=' "$BINARY/CMakeCache.txt" || fail "the build type was set"
lacks "$BINARY/CMakeCache.txt" CMAKE_CXX_COMPILER

echo "There are no tests, install rules or packages."
exits 0 ctest --test-dir "$BINARY" --show-only
has "$OUT" 'Total Tests: 0'
exits 0 cmake --install "$BINARY" --prefix "$PREFIX"
[[ ! -e $PREFIX ]] || fail "something was installed"
[[ ! -e $BINARY/CPackConfig.cmake ]] || fail "CPack was configured"
