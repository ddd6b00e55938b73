#!/usr/bin/env bash
# `storage` is no part of a layout, a release keeps it, and any file of a schema may have it.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"

sed '/^storage:/,$d' "$HERE/names.yaml" >names.yaml
layoutc release names.yaml
layoutc generate names.yaml -o without
cp "$HERE/names.yaml" .
layoutc generate names.yaml -o with
same without with

rm -r names.released
layoutc release names.yaml
layoutc generate names.yaml -o from-schema --target sqlite
cp names.released/7.yaml names.yaml
layoutc generate names.yaml -o from-release --target sqlite
same from-schema from-release

echo '{layoutc: 1, storage: {pets: {version: v, columns: {c: Slot}}}}' | tee one.yaml >two.yaml
echo '{layoutc: 1, prefix: r_, include: [names.yaml, one.yaml]}' >root.yaml
layoutc generate root.yaml -o . --target sqlite
has root_views.sqlite.sql 'CREATE VIEW "pets_fields"'
echo '{layoutc: 1, prefix: r_, include: [names.yaml, one.yaml, two.yaml]}' >root.yaml
exits 2 layoutc check root.yaml
has err "there is already a database table \`pets\`"
