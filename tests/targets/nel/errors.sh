#!/usr/bin/env bash
# A schema that target nel cannot express is refused, and no file is written.
# shellcheck source=tests/targets/nel/common.sh
source "$ROOT/tests/targets/nel/common.sh"

# place PATTERN: where the schema first has it, as a message says so.
place() { echo "ryzom.yaml:$(grep -nE -m1 -- "$1" "$SCHEMA" | cut -d: -f1):"; }

people=$(place '^  OWNER_PEOPLE:')
refuses '/short: OWP/d' OWNER_PEOPLE "$people" extra.nel
refuses 's/short: OWP, //' OWNER_PEOPLE "$people" extra.nel.short
refuses 's/mirror: OwnerPeople, //' OWNER_PEOPLE "$people" extra.nel.mirror
refuses 's/(mirror: OwnerPeople), type: uint8/\1/' OWNER_PEOPLE "$people" extra.nel.type

slot=$(place 'name: POSY')
refuses 's/short: POY, //' POSY "$slot" extra.nel.short
refuses 's/mirror: Y, //' POSY "$slot" extra.nel.mirror
refuses 's/(mirror: Y), type: sint32/\1/' POSY "$slot" extra.nel.type

record=$(place '^  SPropVisualB:')
refuses 's/raw: PropertyB, //' SPropVisualB "$record" extra.nel.raw
refuses 's/(raw: PropertyB), sub_data: PropertySubData/\1/' SPropVisualB "$record" extra.nel.sub_data
refuses 's/type: TCoord/other: 1/' MAX_THRESHOLD "$(place '^  MAX_THRESHOLD:')" extra.nel.type

refuses '/^    (threshold|send):/d; /^kinds:/d; /^ +(send:$|- .kinds)/d' POSITION "lacks \`threshold\`"
refuses '/^  SAltLookProp2:/,/fields:/s/bits: 64/bits: 8/' SAltLookProp2 'to be one of'
refuses '/^  SAltLookProp2:/,/fields:/s/bits: 64/bits: 128/' SAltLookProp2 'more than the 64 bits'
refuses 's/name: Scale, bits: 8/&, count: 2/' Scale 'is an array'
refuses 's/name: Scale, bits: 8/name: Scale, type: float32/' Scale 'which a bit-field cannot be'
refuses 's/\[SHEET, \[(BEHAVIOUR, OWNER_PEOPLE)\]\]/[SHEET, \1]/' 'exactly two entries'
refuses 's/^  - POSITION/  - [POSITION, SHEET]/; s/\[SHEET, (.*)\]/\1/' 'properties go together'
refuses 's/name: Name, bits: 16/&, endian: big/' "\`Name\` has another \`endian\`"
