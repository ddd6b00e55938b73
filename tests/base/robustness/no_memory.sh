#!/usr/bin/env bash
# Memory runs out once a temporary file exists, and none is left.
# shellcheck source=tests/base/robustness/writers.sh
source "$ROOT/tests/base/robustness/writers.sh"

! grep -q __asan_init "$LAYOUTC" || skip "AddressSanitizer reports a lack of memory itself"

mkdir mine
echo small >mine/a.mustache
awk 'BEGIN { for (i = 0; i < 400000; i++) print "{{stem}}" }' >mine/b.mustache
in_little_memory() { (ulimit -v 30000 && "$@"); }
exits 2 in_little_memory layoutc generate old.yaml -o work --templates mine
has err 'out of memory'
[[ -d work ]] || fail "it ran out before it began a file"
[[ -z $(ls -A work) ]] || fail "a file was left: $(ls -A work)"
