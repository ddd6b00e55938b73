#!/usr/bin/env bash
# docs/template-data.md names every key that `show --format json` prints, for any target.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
need jq

# The keys inside `extra` are the user's own.
for schema in "$ROOT"/schema/*.yaml "$ROOT"/tests/targets/c/schemas/*.yaml; do
    layoutc show "$schema" --format json --target codec --target docs --target nel |
        jq -r 'recurse((objects | del(.extra)), arrays | .[]) | objects | keys[]' >>keys
done
has keys format_version

sort -u keys | while read -r key; do
    grep -qF "\`$key\`" "$ROOT/docs/template-data.md" || echo "$key"
done >missing
[[ ! -s missing ]] || fail "docs/template-data.md lacks: $(xargs <missing)"
