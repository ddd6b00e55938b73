#!/usr/bin/env bash
# What the conformance test cannot ask: JavaScript's odd values, whole arrays, and properties' values.
source "$ROOT/tests/support/test.sh"
need node tsc

layoutc generate "$HERE/habits.yaml" -o . --target typescript
cp "$HERE/habits_types.ts" "$HERE/habits_check.js" .
tsc --strict --target ES2020 --lib ES2020 --module commonjs --noEmitOnError habits_types.ts
node habits_check.js
