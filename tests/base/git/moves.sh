#!/usr/bin/env bash
# A schema is new only if the revision has none of its files, and no schema with its prefix.
# shellcheck source=tests/base/git/repository.sh
source "$ROOT/tests/base/git/repository.sh"

git init -q moves
cd moves
mkdir s.released
schema a b | tee s.yaml >s.released/0.yaml
record .
restore() { git reset -q --hard && git clean -qfd; }

# Moves that git has not been told of, and a copy.
schema b a >t.yaml
swapped HEAD t.yaml
rm s.yaml
exits 2 layoutc diff --against HEAD t.yaml
has ../err '[bad-release]'
mv s.released t.released
swapped HEAD t.yaml
has ../err "the old schema is \`HEAD:./s.yaml\`"
exits 0 layoutc migrate --against HEAD t.yaml -o ../moved.h
has ../moved.h g_migrate_old_R
schema b a other_ >t.yaml
swapped HEAD t.yaml
restore

# A new root includes the old one.
schema b a | sed 's/prefix: g_, //' >s.yaml
echo '{layoutc: 1, prefix: other_, include: s.yaml}' >root.yaml
swapped HEAD root.yaml
record .

# A second root over an included file is compared with what that file held.
echo '{layoutc: 1, prefix: second_, include: s.yaml}' >second.yaml
exits 0 layoutc diff --against HEAD second.yaml
has ../err "compared with \`s.yaml\`"
schema a b | sed 's/prefix: g_, //' >s.yaml
swapped HEAD second.yaml

# An included file becomes the root.
rm root.yaml second.yaml
schema a b other_ >s.yaml
rm -r s.released
swapped HEAD s.yaml
restore

# Of two candidates, the user names one.
schema a b two_ | tee one.yaml >two.yaml
record .
rm one.yaml two.yaml
schema b a two_ >both.yaml
exits 2 layoutc diff --against HEAD both.yaml
has ../err "any of \`one.yaml\`, \`two.yaml\`"
has ../err '--against HEAD:PATH'
swapped HEAD:two.yaml both.yaml
exits 2 layoutc diff --against HEAD:three.yaml both.yaml
restore

# The release with this prefix is no root.
schema a b >new.yaml
exits 0 layoutc diff --against HEAD new.yaml
has ../err 'is new'
exits 2 layoutc migrate --against HEAD new.yaml -o new.h
has ../err 'does not have the schema'
[[ ! -e new.h ]] || fail "a header was written"
