#!/usr/bin/env bash
# The engine takes objects of one shape to have the same keys, so each OBJECT and BUILD needs its own name.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"

cat "$ROOT"/generator/*/*.c | tr -d '\n' | grep -oE '(OBJECT|BUILD)\(( *[a-z>.-]+,)+ *"[^"]+"' |
    sed 's/[^"]*//' | sort >shapes
has shapes '"field"'
has shapes '"legend"'
uniq -d shapes | same /dev/null -
