#!/usr/bin/env bash
# No stale header and no needless rebuild. The second argument is installed or fetched.
# shellcheck source=tests/cmake/consumer.sh
source "$ROOT/tests/cmake/consumer.sh"

use_installed() {
    install_package
    echo 'find_package(layoutc REQUIRED)' >layoutc.cmake
}

use_fetched() {
    need git
    local repository="$SCRATCH/layoutc repository"
    export GIT_CONFIG_GLOBAL=/dev/null
    mkdir "$repository"
    cp -r "$ROOT"/{CMakeLists.txt,cmake,generator,templates} "$repository"
    git -C "$repository" init --quiet --initial-branch=main
    git -C "$repository" add .
    git -C "$repository" -c user.name=test -c user.email=test@example.invalid commit -qm snapshot
    git -C "$repository" tag release
    cat >layoutc.cmake <<EOF
include(FetchContent)
FetchContent_Declare(layoutc GIT_REPOSITORY "file://$repository" GIT_TAG release)
FetchContent_MakeAvailable(layoutc)
EOF
}

# write_widths FILE BITS
write_widths() { printf 'layoutc: 1\nconstants: {WIDTH: %s}\n' "$2" >"$1"; }

"use_$2"
write_project <<'EOF'
include(layoutc.cmake)
layoutc_add_library(game_layout SCHEMA game.yaml)
add_executable(server main.c)
target_link_libraries(server PRIVATE game_layout)
EOF
write_main game
write_schema game WIDTH
echo 'include: ["shared parts/common.yaml"]' >>game.yaml
mkdir "shared parts"
common="shared parts/common.yaml"
widths="shared parts/widths.yaml"
printf 'layoutc: 1\ninclude: [widths.yaml]\n' >"$common"
write_widths "$widths" 3
header=$(generated game_layout)/game.h

exits 0 configure
build
prints 3 server
build_does_nothing

echo "An edit to a second-level include regenerates."
write_widths "$widths" 4
build
has "$OUT" 'Building C'
prints 4 server
build_does_nothing

echo "An edit to a comment recompiles nothing."
for file in game.yaml "$widths"; do
    sed -i '1i # A comment, which moves every line.' "$file"
    build_compiles_nothing
    has "$OUT" 'Generating game_layout'
    build_does_nothing
done

echo "A deleted header comes back."
mv "$header" good.h
build
same good.h "$header"

echo "A schema error fails every build until it is mended, and leaves the last good header."
echo 'surplus: 1' >>"$widths"
for _ in first second; do
    build_fails
    has "$OUT" "$widths:4:1: error:"
    same good.h "$header"
done
write_widths "$widths" 5
build
prints 5 server

echo "Removing an include does not wedge the build."
write_widths "$common" 6
rm "$widths"
build
prints 6 server
build_does_nothing

echo "An include that is added later is watched, even if it changed no output."
write_widths "shared parts/later.yaml" 6
printf 'layoutc: 1\ninclude: [later.yaml]\n' >"$common"
build_compiles_nothing
write_widths "shared parts/later.yaml" 7
build
prints 7 server
