#!/usr/bin/env bash
# The planner's solver on pools of 8 records and 100 fields, from nearly fitting to badly overfull.
source "$(dirname "$0")/common.sh"

"$BUILD/solver_bench" "${SEED:-7919}"
