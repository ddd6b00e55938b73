#!/usr/bin/env bash
# The generated C#, TypeScript and Python for each schema of shapes.sh, and for one ten times its size:
# the processor time to compile it, and the nanoseconds of some operations. The updates hold one property, or
# all. Arguments choose among the targets, and SHAPE among the shapes.
source "$(dirname "$0")/common.sh"
source "$HERE/shapes.sh"
# shellcheck source=tests/targets/languages/csharp/dotnet.sh
source "$ROOT/tests/targets/languages/csharp/dotnet.sh"

TIMEFORMAT=%2U
cp "$HERE"/languages/* .

# compile_TARGET and run_TARGET

compile_csharp() { build_layout game.cs; }

run_csharp() {
    build_program main Main.cs
    DOTNET_TieredCompilation=0 dotnet main.dll
}

compile_typescript() { tsc --strict --target ES2020 --lib ES2020 --module commonjs game.ts; }
run_typescript() { node main.js; }

# The first import, which compiles the module and runs it.
compile_python() { python3 -B -c 'import game'; }
run_python() { python3 -B main.py; }

(($#)) || set -- csharp typescript python
row() { printf '%-11s %-11s %6s %11s %8s %11s %9s %9s %9s %11s %11s\n' "$@"; }
row target shape count "compile s" set+get "from bytes" text \
    "write one" "read one" "write all" "read all"
for target; do
    case $target in
    csharp) need_dotnet ;;
    typescript) need node tsc ;;
    python) need python3 ;;
    esac
    for entry in "${SHAPES[@]}"; do
        [[ $entry == ${SHAPE:-*}\ * ]] || continue
        read -ra counts <<<"${entry#* }"
        for count in "${counts[@]}"; do
            shape "${entry%% *}" "$count" >game.yaml
            layoutc generate game.yaml -o . --target "$target"
            { time "compile_$target" 2>&3; } 3>&2 2>took
            read -ra times < <("run_$target")
            row "$target" "${entry%% *}" "$count" "$(<took)" "${times[@]}"
        done
    done
done
