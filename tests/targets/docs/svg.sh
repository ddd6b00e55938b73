#!/usr/bin/env bash
# The SVG is well-formed, and keeps hostile text as text.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
need xmllint

stem="a&b 'c' #]]"
cp "$HERE/hard.yaml" "$stem.yaml"
layoutc generate "$stem.yaml" -o made --target docs
svg=made/$stem.svg
xmllint --noout "$svg" "$ROOT/generated/ryzom.svg"
[[ $(xmllint --xpath 'string(/*/*[1])' "$svg") == "The records of $stem.yaml" ]] ||
    fail "the title is garbled"
lacks "$svg" "<script"
has "$svg" "prefers-color-scheme: dark"
has "$svg" "<title>lanes[0]: 30-34</title>"
has "$svg" "<title>reserved: 35-37</title>"
has "$svg" "spare, 3808 bits (not to scale)"
has "$svg" "LOOK sends 34 bits"
has "$svg" "100% free"
has "made/$stem.md" "(a%26b%20%27c%27%20%23%5D%5D.svg)"

echo "{layoutc: 1, prefix: e_}" >empty.yaml
layoutc generate empty.yaml -o made --target docs
xmllint --noout made/empty.svg
has made/empty.svg "No records"

# A long array is drawn as its ends and what lies between them.
layoutc generate "$HERE/long.yaml" -o made --target docs
xmllint --noout made/long.svg
has made/long.svg "<title>explored[4095]: 4095</title>"
has made/long.svg "<title>explored[4063..32]: 32-4063</title>"
has made/long.svg "B[3..37], 13 bits each"
has made/long.svg "<title>dyes[2]: 11-13</title>"
(($(wc -c <made/long.svg) < 25000)) || fail "the picture is large"
