# shellcheck shell=bash
# Sourced by every test script, which then runs in an empty folder of its own.
#
# CTest provides LAYOUTC (the program), ROOT (the checkout), BUILD (the build folder), DATA (outside
# test data, or empty) and REQUIRE_ALL (ON when a missing tool is a failure, not a skip).
set -euo pipefail

HERE=$(cd "$(dirname "$0")" && pwd)
export HERE
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
cd "$SCRATCH"

STRICT=(-Wall -Wextra -Wconversion -Wshadow -pedantic -Werror)
SANITIZE=("-fsanitize=address,undefined" -fno-sanitize-recover=all)
export STRICT SANITIZE

layoutc() { "$LAYOUTC" "$@"; }

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

skip() {
    [[ $REQUIRE_ALL != ON ]] || fail "$*"
    echo "SKIPPED: $*"
    exit 77
}

# need PROGRAM...
need() {
    local program
    for program; do
        command -v "$program" >/dev/null || skip "$program is not installed"
    done
}

# need_data FOLDER: outside test data, under LAYOUTC_TEST_DATA.
need_data() {
    [[ -n $DATA && -d $DATA/$1 ]] || skip "LAYOUTC_TEST_DATA has no $1 folder"
}

# exits STATUS COMMAND...: runs it, and keeps what it prints in the files `out` and `err`.
exits() {
    local expected=$1 status=0
    shift
    "$@" >"$SCRATCH/out" 2>"$SCRATCH/err" || status=$?
    if [[ $status != "$expected" ]]; then
        cat "$SCRATCH/out" "$SCRATCH/err" >&2
        fail "exit status $status, not $expected: $*"
    fi
}

# has FILE TEXT
has() { grep -qF -- "$2" "$1" || { cat "$1" >&2 && fail "$1 lacks: $2"; }; }

# lacks FILE TEXT
lacks() {
    [[ -f $1 ]] || fail "$1 is missing"
    ! grep -F -- "$2" "$1" >&2 || fail "$1 has: $2"
}

# same EXPECTED ACTUAL: files or folders.
same() { diff -ru "$1" "$2" >&2 || fail "$2 differs from $1"; }

# Waits until a file written from now on is newer than all before it, as build tools need.
tick() {
    touch "$SCRATCH/tick-before" "$SCRATCH/tick-after"
    until [[ $SCRATCH/tick-after -nt $SCRATCH/tick-before ]]; do
        touch "$SCRATCH/tick-after"
    done
}
