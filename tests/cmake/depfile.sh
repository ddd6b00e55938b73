#!/usr/bin/env bash
# Without CMake, the depfile alone makes Ninja and Make notice the first release and the next.
# shellcheck source=tests/cmake/consumer.sh
source "$ROOT/tests/cmake/consumer.sh"

command="'$LAYOUTC' generate schema/game.yaml -o out --target history --depfile out/game.d"
printf 'out/game_history.h:\n\t%s\n-include out/game.d\n' "$command" >Makefile
printf '%s\n' 'rule layoutc' "  command = $command" '  depfile = out/game.d' '  restat = 1' \
    'build out/game_history.h out/game.h: layoutc' >build.ninja

mkdir schema
write_schema game 6
echo 'version: 3' >>game.yaml
mv game.yaml schema
exits 0 "$TOOL"
for version in 1 2; do
    exits 0 "$TOOL"
    grep -qE 'no work to do|is up to date' "$OUT" || fail "layoutc ran for nothing"
    tick
    write_schema game $version
    echo "version: $version" >>game.yaml
    exits 0 layoutc release game.yaml
    cp -r game.released schema
    tick
    exits 0 "$TOOL"
    has out/game_history.h "game_migrate_v${version}_Look"
done
