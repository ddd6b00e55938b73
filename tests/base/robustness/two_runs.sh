#!/usr/bin/env bash
# One run is paused after its first write, while another runs to its end in the same folder.
# shellcheck source=tests/base/robustness/writers.sh
source "$ROOT/tests/base/robustness/writers.sh"

need_tracing

# paused_process TRACER: waits for the pause, and prints the id of the process.
paused_process() {
    until grep -q 'stopped by SIGSTOP' trace; do
        kill -0 "$1" || fail "the first run was never paused"
        sleep 0.01
    done
    awk '/stopped by SIGSTOP/ { print $1; exit }' trace
}

is_overtaken() {
    local tracer paused overtaking=0
    : >trace
    traced -e inject=write:when=1:signal=STOP >/dev/null &
    tracer=$!
    paused=$(paused_process "$tracer")
    "${COMMAND[@]}" >/dev/null || overtaking=$?
    rm -rf meanwhile && cp -R work meanwhile
    kill -CONT "$paused"
    wait "$tracer" || fail "the first run failed"
    same after work
    if [[ ${COMMAND[1]} == plan ]]; then # two plans could undo each other, so the second is refused
        ((overtaking == 2)) || fail "the second plan was not refused"
        diff -ru -x '.*.tmp' before meanwhile || fail "the second plan changed a file"
    else
        ((overtaking == 0)) || fail "the second run failed"
        diff -ru -x '.*.tmp' after meanwhile || fail "the second run left a wrong file"
    fi
}
for_each_writer is_overtaken
