#!/usr/bin/env bash
# `import` against `clang -fsyntax-only` on the same header.
source "$(dirname "$0")/common.sh"
source "$ROOT/tests/import/common.sh"
need clang

# compare TITLE HEADER STRUCTS [CLANG_FLAG...]: imports the first STRUCTS structs, with their proof.
compare() {
    local title=$1 header=$2 types=() i
    for ((i = 0; i < $3; i++)); do
        types+=(--type "S$i")
    done
    for ((round = 0; round < ROUNDS; round++)); do
        rm -f saved.yaml proof.txt
        sample "clang $title" 0 clang -fsyntax-only "${@:4}" "$header"
        sample "import $title" 0 "$LAYOUTC" import "$header" "${types[@]}" --prefix t_ \
            -o saved.yaml --proof proof.txt
    done
    row "$title" "$(ms "clang $title")" "$(ms "import $title")" \
        "$(ratio "import $title" "clang $title")" "$(mib "import $title")/$(mib "clang $title")"
}

"$BUILD/random_structs" 1 10 c header >small.h
"$BUILD/random_structs" 1 1000 c header >large.h
printf '#include <%s>\n' algorithm map string vector | cat - small.h >library.hpp

# These two are parsed twice: as C and then as C++, and again to ask where each base lies.
cp library.hpp library.h
{ cat library.hpp && echo 'struct A { int a; }; struct B { int b; }; struct S10 : A, B {};'; } >bases.hpp

row() { printf '%-28s %9s %10s %13s %17s\n' "$@"; }
row structs "clang ms" "import ms" import/clang "MiB import/clang"
compare "10 of 10" small.h 10
compare "10 of 1000" large.h 10
compare "1000 of 1000" large.h 1000
compare "10, after the C++ library" library.hpp 10
compare "the same in a .h" library.h 10 -x c++
compare "the same with two bases" bases.hpp 11
