#!/usr/bin/env bash
# A release is a stored format: never rewrite pinned/, nor the numbers below.
# shellcheck source=tests/history/common.sh
source "$ROOT/tests/history/common.sh"

exits 0 layoutc generate "$HERE/pinned/game.yaml" -o current --target c --target history
exits 0 cc "${STRICT[@]}" -Icurrent -x c - -o upgrade <<'END'
#include "game_history.h"

#include <stdio.h>

static void upgrade(unsigned version, uint16_t raw)
{
    game_Look look;
    char text[200] = "refused";
    if (game_upgrade_Look(version, raw, &look)) {
        game_Look_format(&look, text, sizeof text);
    }
    puts(text);
}

int main(void)
{
    upgrade(1, 0x1685); /* hat 5, rank 13, role admin */
    upgrade(1, 0x0885); /* hat 5, rank 1, role banned */
    upgrade(1, 0x0063); /* hat 99 */
    upgrade(2, 0x0D26); /* role root, cap 73, dye 6 */
}
END
./upgrade >rows
cat rows

for version in 1 2; do
    layoutc generate "$HERE/pinned/game.released/$version.yaml" -o released
done
grep -h '^#define game_\(Look_\)\?FINGERPRINT' released/{1,2}.h >fingerprints
cat fingerprints
