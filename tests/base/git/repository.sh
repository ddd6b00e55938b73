# shellcheck shell=bash
# Makes `repo`, whose one commit has a schema in two files, and then widens a field in the include.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
need git

# shellcheck disable=SC2046 # one name a word
unset $(git rev-parse --local-env-vars)
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_CEILING_DIRECTORIES=${SCRATCH%/*}

commit() {
    git -C repo add .
    git -C repo -c user.name=Test -c user.email=test@example.com commit -qm "$1"
}

git init -q -b main repo
mkdir repo/schema 'repo/common types'
cat >repo/schema/game.yaml <<'END'
layoutc: 1
prefix: game_
version: 1
include: ['../common types/hat.yaml', './../common types/hat.yaml']
records:
  Look:
    bits: 32
    fields:
      - {name: hat, type: Hat}
      - {name: dye, bits: 3}
END
HAT='repo/common types/hat.yaml'
printf 'layoutc: 1\ntypes:\n  Hat: {bits: 7}\n' >"$HAT"
commit first
cp -R repo old
printf 'layoutc: 1\ntypes:\n  Hat: {bits: 8}\n' >"$HAT"
