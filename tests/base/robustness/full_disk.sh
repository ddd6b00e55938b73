#!/usr/bin/env bash
# When one file does not fit, no file changes.
# shellcheck source=tests/base/robustness/writers.sh
source "$ROOT/tests/base/robustness/writers.sh"

# with_room KIB COMMAND...: no file can grow past this size.
with_room() (ulimit -f "$1" && "${@:2}")

runs_out_of_room() {
    local largest all_but_the_end
    largest=$(stat -c %s after/* | sort -n | tail -n 1)
    all_but_the_end=$(((largest - 1) / 1024))
    refused 'File too large' with_room 1 "${COMMAND[@]}"
    refused 'File too large' with_room "$all_but_the_end" "${COMMAND[@]}"
}
for_each_writer runs_out_of_room

exits 2 with_room 1 layoutc generate new.yaml -o fresh
[[ -z $(ls -A fresh) ]] || fail "a first run left part of a header"
