#!/usr/bin/env bash
# The generator's source knows nothing of Ryzom, and only the registry knows of target nel.
# shellcheck source=tests/targets/nel/common.sh
source "$ROOT/tests/targets/nel/common.sh"

exits 1 grep -rniE 'ryzom|nlmisc' "$ROOT/generator"
exits 1 grep -rniE --exclude=nel.c --exclude=registry.h '(^|[^a-z])nel([^a-z]|$)' "$ROOT/generator"
