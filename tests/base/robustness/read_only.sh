#!/usr/bin/env bash
# A folder or a schema that may not be written stays as it is.
# shellcheck source=tests/base/robustness/writers.sh
source "$ROOT/tests/base/robustness/writers.sh"

# The superuser can write anything, so another user runs a copy that it can reach.
AS_USER=()
if ((EUID == 0)); then
    need setpriv
    AS_USER=(setpriv --reuid 65534 --regid 65534 --clear-groups)
    cp "$LAYOUTC" program
    LAYOUTC=$SCRATCH/program
    chmod -R a+rX .
fi

# locked PATH: runs COMMAND while all of work/ but PATH can be written.
locked() {
    local status=0
    chmod -R a+rwX work
    chmod a-w "$1"
    "${AS_USER[@]}" "${COMMAND[@]}" || status=$?
    chmod u+w "$1"
    return "$status"
}

meets_a_locked_folder() { refused 'Permission denied' locked work; }
for_each_writer meets_a_locked_folder

# Whichever schema file is locked, the other is not edited either.
prepare_plan
start_over
for file in work/main.yaml work/part.yaml; do
    exits 2 locked "$file"
    has err "cannot write \`$file\`"
    same before work
done
