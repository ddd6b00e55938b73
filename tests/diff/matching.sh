#!/usr/bin/env bash
# Which old field is which new one.
# shellcheck source=tests/diff/pairs.sh
source "$ROOT/tests/diff/pairs.sh"

# `was` comes before the name, so a name can pass to another field.
edit 's/name: coat/name: cloak, was: coat/; /name: mood/a\      - {name: coat, bits: 1}' \
    "field-renamed Look.cloak source" "field-added Look.coat"

# Once released, that `was` is history, also through a second rename.
mv after.yaml before.yaml
edit 's/^prefix.*/&\nversion: 2/'
edit 's/name: cloak, was: coat/name: cape, was: [coat, cloak]/' "field-renamed Look.cape source"
edit 's/name: coat, bits: 1/name: vest, was: coat, bits: 1/' "field-renamed Look.vest source"

# Outside a pool, or where its name is not unique, a field moves only with `was`.
cp "$HERE/base.yaml" before.yaml
edit '/name: mood/d; s/signed: true\}/&, {name: mood, bits: 3}/' \
    "field-removed Look.mood stored,wire,source" "field-added Save.mood"
edit '/name: rings/a\      - {name: mood, bits: 3}' "field-added Gear.mood"

sed -E 's/name: (hat|coat),/name: \1_2, was: Look.hat,/' before.yaml >after.yaml
exits 2 layoutc diff before.yaml after.yaml
has err "after.yaml:15:"
has err "\`hat\` has a successor already, \`hat_2\` [was-clash]"

sed 's/name: coat/name: cloak/' before.yaml >after.yaml
exits 1 layoutc diff before.yaml after.yaml
has out "add \`was: coat\`"
