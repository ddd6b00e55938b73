#!/usr/bin/env bash
# Every rule of the diff, with its impacts.
# shellcheck source=tests/diff/pairs.sh
source "$ROOT/tests/diff/pairs.sh"

edit 's/name: hat,/name: hat, doc: Tall, used: 3, pin: true,/; s/^prefix.*/&\nversion: 2/'
edit 's/bits: 4\}$/capacity: 16}/'
edit 's/g_/h_/' "prefix-changed prefix source"
edit 's/SPARE/OTHER/' "constant-added OTHER" "constant-removed SPARE source"
edit 's/FAR: 500/FAR: 600/' "constant-changed FAR behaviour" "threshold-changed LOOK behaviour"
edit 's/Unused/Idle/' "type-added Idle" "type-removed Unused source"
edit 's/enum: \[x, y\]/bits: 5/' "type-changed Unused source"
edit 's/name: hat,/& extra: 1,/' "extra-changed Look.hat"

edit 's/lie: 2/&, fly: 3/' "member-added Stance.fly"
edit 's/, lie: 2//' "member-removed Stance.lie stored,wire,source"
edit 's/lie: 2/lie: 4/' "member-renumbered Stance.lie stored,wire"
edit 's/\[x, y\]/[x]/' "member-removed Unused.y source"

edit 's/Save:/Bank:/' "record-added Bank" "record-removed Save stored,source"
edit 's/Save: \{/Bank: {was: Save, /' "record-renamed Bank source"
edit 's/Save: \{bits: 16/Save: {bits: 17/' "record-resized Save stored,source"
edit 's/Save: \{bits: 16/Save: {bits: 12/' "record-resized Save"
edit 's/Save: \{/&endian: big, /' "byte-order-changed Save stored"
edit 's/Move: \{/&endian: big, /' "byte-order-changed Move"
edit 's/Save: \{/&endian: little, fill: msb, /' "fill-changed Save" \
    "field-shifted Save.gold stored < Save"
edit 's/Save: \{/&stored: false, /' "storage-changed Save"
edit 's/body: \[Look, /&Save, /' "pool-changed Save"
edit 's/reserved: 2/reserved: 1/' "reserved-changed Gear" \
    "field-shifted Gear.belt stored,wire < Gear" "field-shifted Gear.rings stored,wire < Gear"

append() { echo "/name: mood/a\\      - {name: cape, $1}"; }
edit "$(append 'range: [1, 5]')" "field-added Look.cape stored,wire"
edit 's/bits: 8\}\]/bits: 8}, {name: gait, range: [1, 5]}]/' \
    "field-added Move.gait wire" "property-resized MOVE wire"
edit "$(append 'bits: 6')" "field-added Look.cape"
edit "$(append 'bits: 6, default: 1')" "field-added Look.cape stored"
edit "s/bits: 24/bits: 25/; $(append 'bits: 7')" "field-added Look.cape wire" \
    "property-resized LOOK wire"
edit 's/reserved: 2/name: cape, bits: 2/' "field-added Gear.cape" "reserved-changed Gear"
edit '/name: stance/a\      - {name: cape, bits: 1}' "field-added Look.cape stored,wire" \
    "field-shifted Look.mood stored,wire < Look.cape"
edit '/name: mood/d' "field-removed Look.mood stored,wire,source"
edit '/name: stance/d' "field-removed Look.stance stored,wire,source" \
    "field-shifted Look.mood stored,wire < Look.stance"
edit 's/name: coat/name: cloak, was: coat/' "field-renamed Look.cloak source"
edit 's/name: hat, capacity: 10/name: coat, bits: 4/; t; s/name: coat, bits: 4/name: hat, capacity: 10/' \
    "field-reordered Look.coat stored,wire" "field-shifted Look.hat stored,wire < Look.coat"
edit '/name: mood/d; /name: rings/a\      - {name: mood, range: [0, 5]}' \
    "field-moved Gear.mood stored,wire,source"
edit '/name: mood/d; s/signed: true\}/&, {name: mood, range: [0, 5], was: Look.mood}/' \
    "field-moved Save.mood stored,wire,source,behaviour"
edit 's/name: belt,/& at: 7,/' "field-shifted Gear.belt stored,wire" \
    "field-shifted Gear.rings stored,wire < Gear.belt"
edit 's/Weapon: \{bits: 4/Weapon: {bits: 5/' "field-resized Look.weapon stored,wire" \
    "field-shifted Look.stance stored,wire < Look.weapon" \
    "field-shifted Look.mood stored,wire < Look.weapon"
edit 's/\[0, 5\]/[0, 300]/' "field-resized Look.mood wire,source"
edit 's/bits: 9, signed/bits: 10, signed/' "field-resized Save.gold stored"
edit 's/bits: 9, signed/bits: 8, signed/' "field-resized Save.gold stored"
edit 's/\[0, 5\]/[0, 7]/' "range-changed Look.mood"
edit 's/\[0, 5\]/[0, 4]/' "range-changed Look.mood stored,wire"
edit 's/\[0, 10\]/[0, 20]/' "range-changed Move.speed wire"
edit 's/, signed: true//' "field-retyped Save.gold stored,source"
edit 's/type: bool/bits: 1/' "field-retyped Tint.shine source"
edit 's/hue, bits: 2/hue, capacity: 3/' "range-changed Tint.hue stored,wire"
edit 's/count: 2/count: 3/' "count-changed Gear.rings"
edit 's/count: 2/count: 1/' "count-changed Gear.rings stored,wire"
edit 's/default: 0/default: 2/' "default-changed Look.mood behaviour"

edit 's/player, npc/player, pet/' "kind-added pet" "kind-removed npc source"
edit 's/player, npc/npc, player/' "kind-renumbered npc behaviour" "kind-renumbered player behaviour"
edit 's/HITS/BLOWS/' "property-added BLOWS wire" "property-removed HITS wire,source"
edit 's/HITS/BLOWS/; s/index: 4/&, was: HITS/' "property-renamed BLOWS source"
edit 's/index: 4/index: 5/' "index-changed HITS wire"
edit 's/\[X, Y\]/[X]/' "slots-changed MOVE source"
edit 's/records: \[Gear\]/records: [Gear, Save]/' "readings-changed GEAR"
edit 's/records: \[Gear\], //' "readings-changed GEAR wire"
edit 's/index: 1/&, trailer: {name: id, bits: 8}/' "trailer-changed GEAR wire"
edit 's/max: 9/max: 10/' "list-changed HITS wire"
edit 's/index: 1/&, register: false/' "registration-changed GEAR wire"
edit 's/index: 2/&, continuous: true/' "continuity-changed MOVE behaviour"
edit 's/index: 2/&, text: Pace/' "text-changed MOVE"
edit 's/send: always/send: {default: always, npc: 70}/' "send-changed MOVE behaviour"
edit 's/\[LOOK, GEAR\]/[GEAR, LOOK]/' "tree-changed tree wire"
edit 's/\[LOOK, GEAR\]/LOOK, GEAR/' "tree-changed tree wire"

cp "$HERE/lookups.yaml" before.yaml
edit 's/idle/lazy/' "table-added lazy" "table-removed idle source"
edit 's/cost/price/' "column-added asset.price" "column-removed asset.cost source"
edit 's/slot, bits: 7/slot, bits: 8/' "column-retyped worn.slot"
edit 's/slot, bits: 7/slot, bits: 9/' "column-retyped worn.slot source"
edit 's/slot, bits: 7/&, signed: true/' "column-retyped worn.slot source"
edit 's/cost, bits: 8/cost, type: text/' "column-retyped asset.cost source"
edit 's/(\{name: who[^}]*\}), (\{[^}]*\})/\2, \1/' "columns-reordered worn source"
edit 's/\[who, slot\]/[slot, who]/' "key-changed worn behaviour"
edit 's/^lookups:/&\n  Bare: {fields: {bit: 1}}/' "lookup-added Bare"
edit '/^lookups:/,$ d' "lookup-removed Look source"
edit 's/team/side/' "input-added Look.side source" "input-removed Look.team source"
edit 's/team, bits: 8/team, bits: 64/' "input-retyped Look.team"
edit 's/team, bits: 8/&, signed: true/' "input-retyped Look.team source"
edit 's/(\{name: role[^}]*\}), (\{[^}]*\})/\2, \1/' "inputs-reordered Look source"
edit 's/job: /coat: /' "chain-added Look.coat behaviour" "chain-removed Look.job behaviour"
edit 's/job: .role/job: 3/' "chain-changed Look.job behaviour"
for change in 's/else: 0/else: 1/' '/else:/d' '/from: asset/d' 's/take: art/take: cost/' \
    's/, slot: HEAD//' 's/who: .player/who: 1/'; do
    edit "$change" "chain-changed Look.hat behaviour"
done
edit 's/HEAD: 8/HEAD: 9/' "constant-changed HEAD behaviour" "chain-changed Look.hat behaviour"
edit 's/slot: HEAD/slot: 8/'
edit 's/Look: \{/Face: {was: Look, /; s/Look:$/Face:/' "record-renamed Face source"
edit 's/name: hat,/name: cap, was: hat,/; s/ hat:/ cap:/' "field-renamed Look.cap source"

# No rule lacks a case above, or a line in the docs.
sed -n 's/^ *CHANGE([A-Z_]*, "\(.*\)").*/\1/p' "$ROOT/generator/diff/diff.h" | sort >rules
sort -u rules-seen | same rules -
while read -r rule; do
    has "$ROOT/docs/diff.md" "\`$rule\`"
done <rules
