#!/usr/bin/env bash
# The targets that include target c's header bring it, and do not compile beside another layout's.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
need cc

cat >original.yaml <<'END'
layoutc: 1
prefix: g_
records:
  Look: {fields: [{name: hat, capacity: 128}]}
properties:
  HP: {index: 0, bits: 12}
  LOOK: {index: 1, records: [Look]}
END
cp original.yaml g.yaml
for target in codec history; do
    layoutc generate g.yaml -o $target --target $target
    echo "#include \"$target/g_$target.h\"" >$target.c
    cc "${STRICT[@]}" -c $target.c
done

for edit in 's/bits: 12/bits: 10/' 's/capacity: 128/capacity: 100/' 's/prefix: g_/prefix: h_/'; do
    sed "$edit" original.yaml >g.yaml
    for target in codec history; do
        layoutc generate g.yaml -o $target
        exits 1 cc -c $target.c
        has err "this $target and its schema's header are from different layouts"
    done
done
