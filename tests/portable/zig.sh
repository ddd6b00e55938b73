#!/usr/bin/env bash
# zig.sh SYSTEM TRIPLE MARK: the generator compiles and links for a system. MARK is what `file` must
# say of the program. For Linux that is the path of musl's loader, and the program is run too.
# shellcheck source=tests/portable/cross.sh
source "$ROOT/tests/portable/cross.sh"
system=$1 triple=$2 mark=$3
need zig file

# wrap NAME ARGUMENT...: CMake wants each tool as one program.
wrap() {
    printf '#!/bin/sh\nexec zig %s "$@"\n' "$*" >"zig-$1"
    chmod +x "zig-$1"
}
flags=(-target "$triple" -O0 -g0 -fno-sanitize=undefined)
if [[ $system == Linux ]]; then
    # For a static program, zig would first compile all of musl.
    [[ -e $mark ]] || skip "musl is not installed"
    flags+=(-dynamic)
fi
wrap cc "${flags[@]}"
wrap ar
wrap ranlib

export ZIG_GLOBAL_CACHE_DIR=$BUILD/zig-cache ZIG_LOCAL_CACHE_DIR=$SCRATCH/zig-cache
cross_build "-DCMAKE_SYSTEM_NAME=$system" "-DCMAKE_C_COMPILER=$PWD/zig-cc" \
    "-DCMAKE_AR=$PWD/zig-ar" "-DCMAKE_RANLIB=$PWD/zig-ranlib" -DCMAKE_INSTALL_NAME_TOOL=false
exits 0 file build/layoutc
has out "$mark"
[[ $system == Linux ]] || exit 0

echo "It writes what this machine's own build writes."
for schema in "$ROOT"/schema/*.yaml; do
    layoutc generate "$schema" -o wanted --target c --target docs
    build/layoutc generate "$schema" -o actual --target c --target docs
done
same wanted actual

echo "It runs git, and locks and replaces a schema."
need git
export GIT_CONFIG_GLOBAL=/dev/null
git init --quiet --initial-branch=main project
cd project
printf '%s\n' 'layoutc: 1' 'prefix: game_' 'records:' \
    '  Look: {bits: 16, fields: [{name: hat, bits: 3}]}' >game.yaml
git add game.yaml
git -c user.name=test -c user.email=test@example.invalid commit -qm first
exits 0 ../build/layoutc plan game.yaml --add Look.cape=4 --write
has game.yaml cape
exits 0 ../build/layoutc diff game.yaml --against HEAD --fail-on none
has ../out cape
