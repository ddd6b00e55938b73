#!/usr/bin/env bash
# A result that cannot be printed is a failure, and never tears a file.
# shellcheck source=tests/base/robustness/writers.sh
source "$ROOT/tests/base/robustness/writers.sh"

[[ -c /dev/full ]] || skip "there is no /dev/full"

# Descriptor 4 is a pipe whose only reader has gone.
mkfifo pipe
exec 3<>pipe
exec 4>pipe 3<&-

to_full_disk() { "$@" >/dev/full; }
to_closed_pipe() { "$@" >&4; }
to_nothing() { "$@" >&-; }
SINKS=(to_full_disk to_closed_pipe to_nothing)

for sink in "${SINKS[@]}"; do
    exits 2 "$sink" layoutc --help
    exits 2 "$sink" layoutc show new.yaml
    exits 2 "$sink" layoutc show new.yaml --format json
    exits 2 "$sink" layoutc decode new.yaml R1 0
    exits 2 "$sink" layoutc encode new.yaml R1 a=1
    exits 2 "$sink" layoutc diff old.yaml new.yaml
    exits 2 "$sink" layoutc plan new.yaml --add R1.c=2
done

loses_its_output() {
    local sink status=0
    exits 0 "${COMMAND[@]}"
    [[ ! -s out ]] || status=2
    for sink in "${SINKS[@]}"; do
        start_over
        exits "$status" "$sink" "${COMMAND[@]}"
        files_are_whole
        ((status)) || same after work
    done
}
for_each_writer loses_its_output

# Nor does an error that cannot be printed turn into success.
without_messages() { "$@" 2>&4; }
exits 2 without_messages layoutc generate absent.yaml -o work
