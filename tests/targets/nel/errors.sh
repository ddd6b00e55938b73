#!/usr/bin/env bash
# A schema that target nel cannot express is refused, and no file is written.
# shellcheck source=tests/targets/nel/common.sh
source "$ROOT/tests/targets/nel/common.sh"

# refuses SED_SCRIPT TEXT...: the edited schema is valid, but the target fails with each text.
refuses() {
    local text
    edit "$1"
    exits 0 layoutc check ryzom.yaml
    exits 2 layoutc generate ryzom.yaml --target c --target nel -o output
    for text in "${@:2}"; do
        has err "$text"
    done
    [[ -z $(find . -path './output/*') ]] || fail "output was written after: $1"
}

# place PATTERN: where the schema first has it, as a message says so.
place() { echo "ryzom.yaml:$(grep -nE -m1 -- "$1" "$SCHEMA" | cut -d: -f1):"; }

bars=$(place '^  BARS:')
refuses '/short: BRS/d' BARS "$bars" extra.nel
refuses 's/short: BRS, //' BARS "$bars" extra.nel.short
refuses 's/mirror: Bars, //' BARS "$bars" extra.nel.mirror
refuses 's/(mirror: Bars), type: uint32/\1/' BARS "$bars" extra.nel.type

slot=$(place 'name: POSY')
refuses 's/short: POY, //' POSY "$slot" extra.nel.short
refuses 's/mirror: Y, //' POSY "$slot" extra.nel.mirror
refuses 's/(mirror: Y), type: sint32/\1/' POSY "$slot" extra.nel.type

record=$(place '^  SPropVisualB:')
refuses 's/raw: PropertyB, //' SPropVisualB "$record" extra.nel.raw
refuses 's/(raw: PropertyB), sub_data: PropertySubData/\1/' SPropVisualB "$record" extra.nel.sub_data
refuses 's/type: TCoord/other: 1/' MAX_THRESHOLD "$(place '^  MAX_THRESHOLD:')" extra.nel.type

refuses '/^    (threshold|send):/d; /^kinds:/d' POSITION "lacks \`threshold\`"
refuses '/^  SAltLookProp2:/,/fields:/s/bits: 64/bits: 8/' SAltLookProp2 'to be one of'
refuses '/^  SAltLookProp2:/,/fields:/s/bits: 64/bits: 128/' SAltLookProp2 'more than the 64 bits'
refuses 's/name: Scale, bits: 8/&, count: 2/' Scale 'is an array'
refuses 's/name: Scale, bits: 8/name: Scale, type: float32/' Scale 'which a bit-field cannot be'
refuses 's/\[SHEET, \[(BEHAVIOUR, OWNER_PEOPLE)\]\]/[SHEET, \1]/' 'exactly two entries'
refuses 's/^  - POSITION/  - [POSITION, SHEET]/; s/\[SHEET, (.*)\]/\1/' 'properties go together'
