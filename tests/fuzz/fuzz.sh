#!/usr/bin/env bash
# fuzz.sh TARGET SECONDS [LIBFUZZER_OPTION]...: builds TARGET.c under ASan and UBSan, and fuzzes it.
# LAYOUTC names the program. An input that fails is saved in the current folder.
set -euo pipefail
if (($# < 2)) || [[ -z ${LAYOUTC:-} ]]; then
    echo "usage: LAYOUTC=PROGRAM $0 TARGET SECONDS [LIBFUZZER_OPTION]..." >&2
    exit 2
fi
LAYOUTC=$(realpath "$LAYOUTC")
ROOT=$(cd "$(dirname "$0")/../.." && pwd)
REQUIRE_ALL=${REQUIRE_ALL:-OFF}
findings=$PWD
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"

build() { clang -std=c11 -O1 -g -fsanitize=fuzzer "${SANITIZE[@]}" -o fuzzer "$@"; }

# prepare_TARGET: adds sources and flags to `inputs`, options to `options` and seeds to corpus/.
prepare_codec() {
    local schema
    for schema in schema/ryzom.yaml tests/codec/awkward.yaml; do
        layoutc generate "$ROOT/$schema" -o . --target c --target codec
    done
    options+=(-max_len=600 -len_control=0)
}

declare -F "prepare_$1" >/dev/null || fail "unknown target: $1"
need clang
echo 'int LLVMFuzzerTestOneInput(void) { return 0; }' | build -x c - || skip "clang has no libFuzzer"

inputs=(-I. -I"$ROOT/tests" "$HERE/$1.c")
options=(-max_total_time="$2" -artifact_prefix="$findings/")
mkdir corpus
"prepare_$1"
build "${STRICT[@]}" "${inputs[@]}"
./fuzzer "${options[@]}" "${@:3}" corpus
