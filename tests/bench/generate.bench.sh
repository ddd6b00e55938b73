#!/usr/bin/env bash
# `generate` against `flatc --cpp`, on equal numbers of ten-field structs, into an empty folder.
source "$(dirname "$0")/common.sh"
need flatc

row() { printf '%8s %11s %9s %11s %12s %14s %18s\n' "$@"; }
row records "layoutc ms" "flatc ms" "libyaml ms" flatc/ours "MiB ours/flatc" "bytes ours/flatc"
for count in 10 1000 10000; do
    records "$count" yaml >game.yaml
    records "$count" fbs >game.fbs
    for ((round = 0; round < ROUNDS; round++)); do
        sample "ours$count" 0 "$LAYOUTC" generate game.yaml -o out
        ours=$(cat out/* | wc -c)
        sample "flatc$count" 0 flatc --cpp -o out game.fbs
        theirs=$(cat out/* | wc -c)
        sample "floor$count" 0 "$BUILD/bench_yaml_events" game.yaml
    done
    row "$count" "$(ms "ours$count")" "$(ms "flatc$count")" "$(ms "floor$count")" \
        "$(ratio "flatc$count" "ours$count")" "$(mib "ours$count")/$(mib "flatc$count")" \
        "$ours/$theirs"
done
