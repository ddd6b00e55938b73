# shellcheck shell=bash
# The commands that write files. Each changes files under work/, which starts as a copy of before/
# and, when nothing goes wrong, ends as a copy of after/.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"

# schema BITS: large enough that a header takes several writes.
schema() {
    printf 'layoutc: 1\nprefix: t_\nrecords:\n'
    printf "  R%d: {fields: [{name: a, bits: $1}, {name: b, bits: 3}]}\n" {1..100}
}
schema 4 >old.yaml
schema 5 >new.yaml

prepare_generate() {
    layoutc generate old.yaml -o before --target c --target docs
    rename_outputs old new
    COMMAND=("$LAYOUTC" generate new.yaml -o work --target c --target docs)
}

# rename_outputs STEM NEW_STEM
rename_outputs() {
    local file
    for file in "before/$1".*; do
        mv "$file" "before/$2.${file##*.}"
    done
}

prepare_migrate() {
    layoutc migrate new.yaml old.yaml -o before/migrate.h
    COMMAND=("$LAYOUTC" migrate old.yaml new.yaml -o work/migrate.h)
}

prepare_plan() {
    { schema 4 && echo 'include: [part.yaml]'; } >before/main.yaml
    printf 'layoutc: 1\ntypes: {Item: {capacity: 4}}\n' >before/part.yaml
    COMMAND=("$LAYOUTC" plan work/main.yaml --set Item=8 --add R1.c=2 --write)
}

start_over() { rm -rf work && cp -R before work; }

# for_each_writer TEST: calls it for each writer, with COMMAND set.
for_each_writer() {
    local writer file
    for writer in generate migrate plan; do
        echo "$1: $writer"
        rm -rf before after && mkdir before
        "prepare_$writer"
        start_over
        exits 0 "${COMMAND[@]}"
        mv work after
        for file in before/*; do
            ! cmp -s "$file" "after/${file##*/}" || fail "$writer does not change $file"
        done
        start_over
        "$1"
    done
}

# refused REASON COMMAND...: it says why it cannot write, and leaves no trace.
refused() {
    exits 2 "${@:2}"
    has err "$1 [file-write]"
    same before work
}

# Each file is either all old or all new.
files_are_whole() {
    local file
    for file in before/* work/*; do
        file=${file##*/}
        cmp -s "before/$file" "work/$file" || cmp -s "after/$file" "work/$file" ||
            fail "$file is neither the old file nor the new"
    done
}

# traced OPTION...: runs COMMAND under strace, which logs to `trace`. LeakSanitizer cannot be traced.
traced() { ASAN_OPTIONS=detect_leaks=0 strace -f -o trace "$@" "${COMMAND[@]}"; }

need_tracing() {
    need strace
    strace -o /dev/null true || skip "processes cannot be traced here"
}
