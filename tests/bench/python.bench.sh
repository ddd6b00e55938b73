#!/usr/bin/env bash
# Target `python` against hand-written Python, bitstruct (its pure Python form) and construct.
source "$(dirname "$0")/common.sh"

for python in python3 /usr/bin/python3 ""; do
    [[ -n $python ]] || skip "no python3 has the modules bitstruct and construct"
    ! "$python" -c 'import bitstruct, construct' 2>/dev/null || break
done
cp "$HERE/python/layout.yaml" .
layoutc generate layout.yaml -o . --target python
PYTHONPATH=. "$python" -B "$HERE/python/compare.py" "$ROUNDS"
