# shellcheck shell=bash

# Ryzom's schema as it was before its last reallocation.
earlier_ryzom() {
    sed -E '
        s/(name: (Jacket|Trouser|Arm)Model, capacity:) 256/\1 128/
        s/(name: HatModel, capacity:) 512/\1 256/
        s/(name: Tattoo, capacity:) 128/\1 64/
        s/(WeaponRightHand: \{capacity:) 1024/\1 512/
        s/(WeaponLeftHand: \{capacity:) 256/\1 64/
        /^  SPropVisualB:/,/^  SPropVisualC:/{/name: [RL]Trail/d}
        /name: HatColor/a\      - {name: RTrail, type: RTrail, extra: {nel: {saved: false}}}\n      - {name: LTrail, type: LTrail, with: RTrail, extra: {nel: {saved: false}}}
        s/bits: 47/bits: 40/
    ' "$ROOT/schema/ryzom.yaml"
}
