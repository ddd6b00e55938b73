#!/usr/bin/env bash
# What a killed run leaves is put right by the next, and an interrupted run leaves nothing.
# shellcheck source=tests/base/robustness/writers.sh
source "$ROOT/tests/base/robustness/writers.sh"

need_tracing

is_all_or_nothing() { diff -r "$@" before work >/dev/null || diff -ru "$@" after work; }

leaves_nothing() {
    local signal
    for signal in INT TERM HUP; do
        start_over
        ! traced -e "inject=write:when=1:signal=$signal" &>err || fail "SIG$signal was ignored"
        same before work
    done
    ! traced -e inject=write:when=1:signal=KILL &>err || fail "the run was not killed"
    compgen -G 'work/.*.tmp' >/dev/null || fail "there is nothing to clean up"
    exits 0 "${COMMAND[@]}"
    same after work
    start_over
    (trap '' HUP && traced -e inject=write:when=1:signal=HUP &>err) || fail "nohup has no effect"
}
for_each_writer leaves_nothing

# From here on, COMMAND is the plan that edits two files. It renames two journals, and then both.
kill_at() {
    start_over
    ! traced -e "inject=/^$1:when=$2:signal=${3:-KILL}" &>err || fail "no $1 number $2"
}

for moment in rename:{1..4} unlink:{1..2}; do
    for file in main part; do
        kill_at "${moment%:*}" "${moment#*:}"
        layoutc show "work/$file.yaml" &>err || [[ $file == part ]] # which has no prefix
        is_all_or_nothing -x '.*' || fail "half a plan remains after $moment"
        layoutc show work/main.yaml &>err
        ! compgen -G 'work/.*.layoutc-plan' || fail "a journal remains after $moment"
    done
    kill_at "${moment%:*}" "${moment#*:}" TERM
    same after work
done

# A copy of the folder is completed by itself.
kill_at rename 4
cp -R work copy
exits 0 layoutc show copy/main.yaml
has err 'is now complete'
same after copy
same before/part.yaml work/part.yaml

# An edit that was made since is never overwritten.
echo '# mine' >>work/part.yaml
exits 2 layoutc show work/main.yaml
has err 'was cut short'
has work/part.yaml '# mine'
rm work/.part.yaml.layoutc-plan
exits 0 layoutc show work/main.yaml

# A release that appears at the last moment stays.
traced_release() { COMMAND=("$LAYOUTC" release old.yaml) && traced "$@"; }
exits 2 traced_release -e 'inject=/^link:error=EEXIST'
[[ -z $(ls -A old.released) ]] || fail "a refused release left a file"
exits 0 traced_release -e 'inject=/^link:error=EPERM'
[[ $(ls -A old.released) == *.yaml ]] || fail "no release on a file system without links"
