#!/usr/bin/env bash
# The lookup of schema/gro.yaml against the same joins in SQLite, from 1,000 to 1,000,000 rows.
source "$(dirname "$0")/common.sh"

"$BUILD/bench_lookup" "$ROUNDS"
