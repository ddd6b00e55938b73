#!/usr/bin/env bash
# Target `csharp` against hand-written C#, and against the standard library's BitVector32 and BitArray.
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/targets/languages/csharp/dotnet.sh
source "$ROOT/tests/targets/languages/csharp/dotnet.sh"
need_dotnet

layoutc generate "$HERE/csharp/game.yaml" -o . --target csharp >/dev/null
build_layout game.cs
build_program bench "$HERE"/csharp/*.cs
# Every method is optimized from its first call, so that no rival depends on a warm-up.
DOTNET_TieredCompilation=0 dotnet bench.dll "$ROUNDS"
