#!/usr/bin/env bash
# A cross build runs a host layoutc, and says so when there is none.
# shellcheck source=tests/cmake/consumer.sh
source "$ROOT/tests/cmake/consumer.sh"

need s390x-linux-gnu-gcc qemu-s390x

# configure_cross ARGUMENT...: from scratch.
configure_cross() {
    rm -rf "$BINARY"
    configure -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=s390x \
        -DCMAKE_C_COMPILER=s390x-linux-gnu-gcc -DCMAKE_EXE_LINKER_FLAGS=-static "$@"
}

# builds_with PROGRAM
builds_with() {
    VERBOSE=1 build
    has "$OUT" "$1"
    [[ $(qemu-s390x "$BINARY/server") == 3 ]] || fail "the cross-built server is wrong"
}

# refuses ARGUMENT...
refuses() {
    exits 1 configure_cross "$@"
    tr -s ' \n' ' ' <"$ERR" >unwrapped
    has unwrapped 'host layoutc'
}

install_package
write_project <<'EOF'
if(CHECKOUT)
  add_subdirectory("${CHECKOUT}" layoutc)
else()
  find_package(layoutc REQUIRED)
endif()
layoutc_add_library(game_layout SCHEMA game.yaml)
add_executable(server main.c)
target_link_libraries(server PRIVATE game_layout)
EOF
write_schema game 3
write_main game

# A layoutc that is installed on this machine must not be found.
cat >hide.cmake <<'EOF'
set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)
set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)
EOF
hidden=-DCMAKE_PROJECT_server_INCLUDE=$PWD/hide.cmake

echo "The package's own program is used if it runs here."
exits 0 configure_cross
builds_with "$PREFIX/bin/layoutc"

echo "If it does not run, another is needed."
host="$SCRATCH/host tools"
mkdir "$host"
mv "$PREFIX/bin/layoutc" "$host"
printf '#!/bin/sh\nexit 126\n' >"$PREFIX/bin/layoutc"
chmod +x "$PREFIX/bin/layoutc"
refuses "$hidden"
PATH=$host:$PATH exits 0 configure_cross
builds_with "$host/layoutc"

echo "Another version will not do."
printf '#!/bin/sh\necho layoutc 0.0.0\n' >"$PREFIX/bin/layoutc"
refuses "$hidden"
refuses "-DLAYOUTC_EXECUTABLE=$PREFIX/bin/layoutc"

echo "As a subproject, the generator is not built for the other machine."
refuses "$hidden" "-DCHECKOUT=$ROOT"
exits 0 configure_cross "-DCHECKOUT=$ROOT" "-DLAYOUTC_EXECUTABLE=$host/layoutc"
builds_with "$host/layoutc"
lacks "$OUT" layoutc_core
