# shellcheck shell=bash
# Source this after test.sh. It skips the test when the importer was not built.

[[ -x $(dirname "$LAYOUTC")/layoutc-import ]] || skip "the importer was not built: it needs libclang"

# import_types HEADER ARGUMENT...: writes saved.yaml, which must pass `check`, and saved.h.
import_types() {
    local header=$1
    shift
    rm -f saved.yaml saved.h proof.c proof.cpp
    exits 0 layoutc import "$header" --prefix t_ -o saved.yaml "$@"
    cat out err >import.log
    exits 0 layoutc check saved.yaml
    exits 0 layoutc generate saved.yaml -o .
}
