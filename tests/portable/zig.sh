#!/usr/bin/env bash
# zig.sh SYSTEM TRIPLE KIND: the generator compiles and links for a system, as the kind of program
# that `file` describes so. One for Linux is run too.
# shellcheck source=tests/portable/cross.sh
source "$ROOT/tests/portable/cross.sh"
system=$1 triple=$2 kind=$3
need zig file

# wrap NAME ARGUMENT...: CMake wants each tool as one program.
wrap() {
    printf '#!/bin/sh\nexec zig %s "$@"\n' "$*" >"zig-$1"
    chmod +x "zig-$1"
}
wrap cc -target "$triple" -g0 -fno-sanitize=undefined
wrap ar
wrap ranlib

export ZIG_GLOBAL_CACHE_DIR=$BUILD/zig-cache ZIG_LOCAL_CACHE_DIR=$SCRATCH/zig-cache
cross_build "-DCMAKE_SYSTEM_NAME=$system" "-DCMAKE_C_COMPILER=$PWD/zig-cc" \
    "-DCMAKE_AR=$PWD/zig-ar" "-DCMAKE_RANLIB=$PWD/zig-ranlib" -DCMAKE_INSTALL_NAME_TOOL=false
exits 0 file build/layoutc
has out "$kind"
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
printf '%s\n' 'layoutc: 1' 'records:' '  Look: {bits: 16, fields: [{name: hat, bits: 3}]}' >game.yaml
git add game.yaml
git -c user.name=test -c user.email=test@example.invalid commit -qm first
exits 0 ../build/layoutc plan game.yaml --add Look.cape=4 --write
has game.yaml cape
exits 0 ../build/layoutc diff game.yaml --against HEAD --fail-on none
has ../out cape
