#!/usr/bin/env bash
# instructions.sh CC: at -O2, no accessor in instructions.c is longer than its hand-written twin.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
need "$1"

layoutc generate "$ROOT/schema/ryzom.yaml" -o .
layoutc generate "$HERE/schemas/edges.yaml" -o .
flags=(-std=c11 -O2 -I. -I"$ROOT/tests")
[[ $1 != gcc ]] || flags+=(-fno-ipa-icf) # or one twin becomes a jump to the other
"$1" "${flags[@]}" -S "$HERE/instructions.c"
"$1" -o program instructions.s
./program

# An accessor that was not inlined would look short, so none may be named in the assembly.
lacks instructions.s _unchecked
! grep -E '(ry|ed)_[A-Za-z]+_get_' instructions.s || fail "a getter was not inlined"

awk '
    /^_?[a-z][A-Za-z0-9_.]*:/ { name = $1; gsub(/^_|:$/, "", name) }
    /^\t[a-z]/ { count[name]++ }
    END {
        for (name in count) {
            twin = name
            if (!sub(/^generated_/, "by_hand_", twin)) continue
            pairs++
            printf "%s: %d instructions, %d by hand\n", name, count[name], count[twin]
            longer += count[name] > count[twin]
        }
        exit longer || !pairs
    }' instructions.s || fail "an accessor is longer than its twin, or there are none"
