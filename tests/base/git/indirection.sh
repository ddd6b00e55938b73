#!/usr/bin/env bash
# A schema that is reached through a link or a submodule is compared with what that led to then.
# shellcheck source=tests/base/git/repository.sh
source "$ROOT/tests/base/git/repository.sh"

git init -q linked
mkdir linked/v1 linked/v2
schema a b >linked/v1/s.yaml
schema b a >linked/v2/s.yaml
ln -s v1 linked/current
record linked
exits 0 layoutc diff --against HEAD linked/current/s.yaml
ln -sfn v2 linked/current
exits 1 layoutc diff --against HEAD linked/current/s.yaml

git init -q inner
schema a b >inner/s.yaml
record inner
git init -q outer
cd outer
git submodule -q add ../inner schema
record .
schema b a >schema/s.yaml
record schema
touch schema/README
record schema
record .
exits 1 layoutc diff --against 'HEAD^' schema/s.yaml
has "$SCRATCH/out" field-reordered

# A root file that is renamed as it changes is still compared with its old self.
cd "$SCRATCH"
git init -q renamed
cp "$ROOT/schema/ryzom.yaml" renamed/old.yaml
record renamed
mkdir renamed/schema
git -C renamed mv old.yaml schema/new.yaml
exits 0 layoutc diff --against HEAD renamed/schema/new.yaml
has out "No changes."
sed -i 's/Tattoo, capacity: 128/Tattoo, capacity: 256/' renamed/schema/new.yaml
exits 1 layoutc diff --against HEAD renamed/schema/new.yaml
