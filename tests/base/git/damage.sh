#!/usr/bin/env bash
# What a clone lacks is an error: never a new schema, nor an invalid one to look past.
# shellcheck source=tests/base/git/repository.sh
source "$ROOT/tests/base/git/repository.sh"

commit wider
for object in schema/game.yaml 'common types/hat.yaml' schema; do
    rm -rf damaged
    cp -R repo damaged
    id=$(git -C damaged rev-parse "HEAD:$object")
    rm -f "damaged/.git/objects/${id:0:2}/${id:2}"
    exits 2 layoutc diff --against HEAD damaged/schema/game.yaml
    has err "lacks the content of \`$object\`"
    mv damaged/schema/{game,moved}.yaml
    exits 2 layoutc diff --against HEAD damaged/schema/moved.yaml
    has err "lacks the content of \`$object\`"
done

git -C repo config uploadpack.allowFilter true
git clone -q --filter=blob:none "file://$SCRATCH/repo" partial
mv repo away
exits 2 layoutc diff --against HEAD^ partial/schema/game.yaml
has err 'lacks the content of'
mv away repo
GIT_NO_LAZY_FETCH=0 exits 1 layoutc diff --against HEAD^ partial/schema/game.yaml
