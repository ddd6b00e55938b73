#!/usr/bin/env bash
# client.sh SERVER: examples/server's Python client reads the same in each packet as the C one.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
need python3

cp "$ROOT/examples/server/client.py" .
layoutc generate "$ROOT/examples/server/schema/game.yaml" -o . --target python
"$1" packets >/dev/null
sed -n 's/^  //p' "$HERE/server.expected" >expected
exits 0 python3 client.py packets
same expected out

# A packet that ends within its update, and one whose position is off the map.
for damaged in '\x02\x00\x80' '\x05\x00\x80\x03\xff\x80'; do
    printf %b "$damaged" >packets
    exits 1 python3 client.py packets
    has err 'client: '
    lacks out entity
done
