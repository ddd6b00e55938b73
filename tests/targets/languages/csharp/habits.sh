#!/usr/bin/env bash
# Target `csharp` copes with awkward names and docs, allocates nothing, and refuses true clashes.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
# shellcheck source=tests/targets/languages/csharp/dotnet.sh
source "$HERE/dotnet.sh"

cat >clash.yaml <<'YAML'
layoutc: 1
prefix: t_
records:
  Look:
    fields:
      - {name: hat, bits: 3}
      - {name: TrySet_hat, bits: 3}
YAML
exits 2 layoutc generate clash.yaml -o clash --target csharp
has err "C# name \`TrySet_hat\`"
has err clash.yaml:7

need_dotnet
layoutc generate "$HERE/habits.yaml" -o . --target csharp
build_layout habits.cs
build_program game "$HERE/Habits.cs"
dotnet game.dll

printf 'layoutc: 1\nprefix: t_\n' >empty.yaml
layoutc generate empty.yaml -o . --target csharp
build_layout empty.cs
