#!/usr/bin/env bash
# A schema is followed into and out of submodules.
# shellcheck source=tests/base/git/repository.sh
source "$ROOT/tests/base/git/repository.sh"

git init -q inner
schema a b >inner/s.yaml
record inner
git init -q outer
cd outer
git submodule -q add --name 'an other name' ../inner schema
ln -s schema/s.yaml link.yaml
ln -s schema folder
echo '{layoutc: 1, prefix: h_, include: schema/s.yaml}' >including.yaml
record .
exits 0 layoutc diff --against HEAD link.yaml
lacks ../err 'is new'
schema b a >schema/s.yaml
swapped HEAD link.yaml
swapped HEAD folder/s.yaml
swapped HEAD schema/s.yaml
git -C schema checkout -q .
git rm -q including.yaml
record .

git mv schema moved
schema b a >moved/s.yaml
swapped HEAD moved/s.yaml
git mv moved schema

# The submodule becomes a folder.
git rm -qf schema
mkdir schema
schema b a >schema/s.yaml
record .
swapped HEAD^ schema/s.yaml

# A fresh clone has never seen the submodule.
git clone -q . ../fresh
exits 2 layoutc diff --against HEAD^ ../fresh/schema/s.yaml
has ../err "of the submodule \`schema\`"

# The folder becomes a submodule.
git rm -qr schema
git submodule -q add ../inner schema
record .
swapped HEAD^ schema/s.yaml
