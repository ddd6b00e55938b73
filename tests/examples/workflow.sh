#!/usr/bin/env bash
# The example workflow is one that GitHub Actions accepts.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
need actionlint

actionlint "$ROOT/examples/github/layout-diff.yml"
