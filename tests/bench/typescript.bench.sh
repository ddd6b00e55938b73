#!/usr/bin/env bash
# Target `typescript` against hand-written code, and against npm's bit-buffer and binary-parser.
# For those two, run `npm install bit-buffer binary-parser` anywhere, and set NODE_PATH to its
# node_modules.
source "$(dirname "$0")/common.sh"
need node tsc

cp "$HERE"/typescript/*.ts .
layoutc generate "$HERE/typescript/game.yaml" -o . --target typescript
tsc --strict --target ES2020 --lib ES2020 --module commonjs --noEmitOnError main.ts
node main.js "$ROUNDS"
