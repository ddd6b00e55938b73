#!/usr/bin/env bash
# The shell steps of the example workflow gate a schema in a submodule, on local repositories.
# shellcheck source=tests/base/git/repository.sh
source "$ROOT/tests/base/git/repository.sh"

workflow=$ROOT/examples/github/layout-diff.yml
mkdir bin temp
ln -s "$LAYOUTC" bin/layoutc
export PATH=$SCRATCH/bin:$PATH RUNNER_TEMP=$SCRATCH/temp GITHUB_STEP_SUMMARY=$SCRATCH/summary
export SCHEMA=schema/s.yaml

# step NAME: runs that step's script in the checkout.
step() {
    local script
    script=$(sed -n "/- name: $1/,/^\$/s/^          //p" "$workflow")
    [[ -n $script ]] || fail "there is no step: $1"
    (cd checkout && bash -e -c "$script")
}

# job STATUS BASE
job() {
    export BASE=$2
    rm -rf checkout summary
    git clone -q --recurse-submodules "file://$SCRATCH/outer" checkout
    step 'Fetch the submodules'
    step 'Write the report'
    [[ -s summary ]] || fail "there is no summary"
    exits "$1" step 'Annotate the schema'
}

git init -q inner
schema a b >inner/s.yaml
record inner
git init -q outer
git -C outer submodule -q add "file://$SCRATCH/inner" schema
record outer
first=$(git -C outer rev-parse HEAD)

schema b a >inner/s.yaml
record inner
git -C outer/schema pull -q
record outer
touch outer/README
record outer
job 0 HEAD^1

# In a merge queue, the break need not be in the last commit.
job 1 "$first"
has out 'file=schema/s.yaml'

git -C outer rm -q schema
mkdir outer/schema
schema a b >outer/schema/s.yaml
record outer
job 1 HEAD^1

# The base's submodule cannot be fetched any more.
rm -rf inner checkout
git clone -q "file://$SCRATCH/outer" checkout
step 'Fetch the submodules'
exits 2 step 'Annotate the schema'
has err "of the submodule \`schema\`"
