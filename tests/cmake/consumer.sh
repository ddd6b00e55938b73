# shellcheck shell=bash
# Sourced by the tests that build a user's project. Their first argument is ninja or make.
# They run in the project's source folder, and every path that they use has a space in it.
# CMAKE_UNDER_TEST may name a CMake older than 3.25, with which layoutc runs on every build.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"

TOOL=$1
need "$TOOL"
declare -A GENERATORS=([ninja]=Ninja [make]="Unix Makefiles")
PREFIX="$SCRATCH/moved prefix"
BINARY="$SCRATCH/build tree"
OUT=$SCRATCH/out
ERR=$SCRATCH/err
export OUT ERR
unset CFLAGS CMAKE_BUILD_TYPE MAKEFLAGS VERBOSE
if [[ -n ${CMAKE_UNDER_TEST:-} ]]; then
    need "$CMAKE_UNDER_TEST"
    cmake() { "$CMAKE_UNDER_TEST" "$@"; }
fi
mkdir "game server"
cd "game server"

# Installs this build, then moves it to PREFIX.
install_package() {
    exits 0 cmake --install "$BUILD" --prefix "$SCRATCH/first prefix"
    mv "$SCRATCH/first prefix" "$PREFIX"
}

# write_project: a CMakeLists.txt whose body is standard input.
write_project() {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.22)' 'project(server C)' "$(cat)" >CMakeLists.txt
}

# write_schema STEM BITS: STEM.yaml, whose field Look.level has that width.
write_schema() {
    cat >"$1.yaml" <<EOF
layoutc: 1
prefix: $1_
records:
  Look: {fields: [{name: level, bits: $2}]}
EOF
}

# write_main STEM: a program that prints the width of Look.level.
write_main() {
    cat >main.c <<EOF
#include "$1.h"
#include <stdio.h>
int main(void) { return printf("%d", (int)$1_Look_level_BITS) < 0; }
EOF
}

# configure ARGUMENT...
configure() { cmake -S . -B "$BINARY" -G "${GENERATORS[$TOOL]}" "-DCMAKE_PREFIX_PATH=$PREFIX" "$@"; }

# build_target NAME
build_target() {
    exits 0 cmake --build "$BINARY" --parallel 4 --target "$1"
    tick
}

build() { build_target all; }

# Leaves all that the build printed in OUT, since Ninja and Make use different streams.
build_fails() {
    ! cmake --build "$BINARY" >"$OUT" 2>&1 || fail "the build succeeded"
    tick
}

build_compiles_nothing() {
    build
    lacks "$OUT" 'Building C'
    lacks "$OUT" Linking
}

build_does_nothing() {
    build_compiles_nothing
    [[ $TOOL != ninja || -n ${CMAKE_UNDER_TEST:-} ]] || has "$OUT" 'no work to do'
}

# prints TEXT PROGRAM: a program in the build tree.
prints() {
    local answer
    answer=$("$BINARY/$2")
    [[ $answer == "$1" ]] || fail "$2 printed $answer, not $1"
}

# generated LIBRARY: the folder of its files.
generated() { echo "$BINARY/layoutc-generated/$1/include"; }
