#!/usr/bin/env bash
# Every relative link leads to a file and, if it has an anchor, to a heading there.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"

prose() { awk '/^```/ { fenced = !fenced; next } !fenced' "$1"; }

links() { prose "$1" | sed "s/\`[^\`]*\`//g" | grep -oE '\]\([^):]+\)' | sed 's/^](//; s/)$//'; }

anchors() {
    prose "$1" | sed -nE 's/^#+ //p' | tr '[:upper:] ' '[:lower:]-' | tr -cd '[:alnum:]_\n-'
}

# resolves PAGE LINK
resolves() {
    local path=${2%%#*} target=$1
    [[ -z $path ]] || target=$(dirname "$1")/$path
    [[ -e $target ]] || return 1
    [[ $2 != *'#'* ]] || grep -qxF -- "${2#*#}" <(anchors "$target")
}

count=0
for page in "$ROOT/README.md" "$ROOT"/docs/*.md "$ROOT"/examples/*/README.md; do
    while read -r link; do
        resolves "$page" "$link" || echo "$page: $link"
        count=$((count + 1))
    done < <(links "$page")
done >broken
((count)) || fail "no page has a link"
[[ ! -s broken ]] || fail "these links lead nowhere:"$'\n'"$(cat broken)"
