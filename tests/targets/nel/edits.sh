#!/usr/bin/env bash
# A new property and a wider field each reach the output from an edit to the schema alone.
# shellcheck source=tests/targets/nel/common.sh
source "$ROOT/tests/targets/nel/common.sh"
need c++

edit '
    /^  OUTPOST_INFOS:/i\  MOOD:\n    index: 28\n    bits: 5\n    threshold: 7000\n    send: {default: near, self: always, npc: 900, creature: never}\n    extra: {nel: {short: MOO, mirror: Mood, type: uint8}}
    s/\[BARS, VISUAL_FX\]/[BARS, [VISUAL_FX, MOOD]]/
    s/(name: Tattoo, capacity:) 128/\1 512/
    s/(name: Aura, bits:) 5/\1 7/
'
generate ryzom.yaml
compile c++ -o table "$HERE/table.cpp"
./table >rows
has rows '28,MOOD,MOO,5,7000,Mood,uint8,7000,always,900,never,7000'
has rows '[15,[22,28]]'
has rows '22,VISUAL_FX,VFX,13,'

has ryzom_nel_structs.h 'uint64 Tattoo : 9;'
compile c++ -o fields "$HERE/fields.cpp"
./fields

# A threshold that TCoord would wrap around stops the build.
edit 's/threshold: 10000$/threshold: 3000000000/'
generate ryzom.yaml
exits 1 compile c++ -o table "$HERE/table.cpp"
has err thresholds_fit_TCoord
