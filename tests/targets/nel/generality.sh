#!/usr/bin/env bash
# Target nel is templates alone: the generator's source knows nothing of Ryzom or NeL.
# shellcheck source=tests/targets/nel/common.sh
source "$ROOT/tests/targets/nel/common.sh"

exits 1 grep -rniE 'ryzom|nlmisc|(^|[^a-z])nel([^a-z]|$)' "$ROOT/generator"
