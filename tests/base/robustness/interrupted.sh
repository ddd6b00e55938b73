#!/usr/bin/env bash
# A signal or a disk error strikes each write, sync and rename in turn, and no file is torn.
# shellcheck source=tests/base/robustness/writers.sh
source "$ROOT/tests/base/robustness/writers.sh"

need_tracing

# A line for each such call of an undisturbed run, as strace selects it: `write:when=2`.
# Messages on standard error are left out: a run may succeed without them.
moments() {
    traced -e 'trace=/^(p?write|f(data)?sync|rename)' >/dev/null
    awk -F '[ (,]+' '$2 ~ /^[a-z]/ && ++calls[$2] && $3 != 2 { print $2 ":when=" calls[$2] }' trace
}

is_interrupted() {
    local moment fault
    moments >list
    has list write
    has list rename
    for moment in $(<list); do
        for fault in signal=KILL signal=INT error=ENOSPC; do
            start_over
            ! traced -e "inject=$moment:$fault" &>err || fail "success after $fault at $moment"
            has trace "$(evidence "$fault")"
            files_are_whole
            [[ $fault == *KILL ]] || ! compgen -G "work/.*.tmp" || fail "$fault at $moment left it"
        done
    done
}

# evidence FAULT: what strace logs when it strikes.
evidence() { if [[ $1 == signal=* ]]; then echo "SIG${1#*=}"; else echo INJECTED; fi; }

for_each_writer is_interrupted
