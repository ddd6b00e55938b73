layoutc: 1
prefix: g_
constants:
  FAR: 500
  SPARE: 1
types:
  Stance: {enum: {stand: 0, sit: 1, lie: 2}, bits: 3}
  Weapon: {bits: 4}
  Unused: {enum: [x, y]}
records:
  Look:
    bits: 32
    fields:
      - {name: hat, capacity: 10}
      - {name: coat, bits: 4}
      - {name: weapon, type: Weapon}
      - {name: stance, type: Stance}
      - {name: mood, range: [0, 5], default: 0}
  Gear:
    bits: 32
    fields:
      - {name: tint, type: Tint}
      - {reserved: 2}
      - {name: belt, bits: 3}
      - {name: rings, bits: 2, count: 2}
  Tint: {stored: false, bits: 4, fields: [{name: hue, bits: 2}, {name: shine, type: bool}]}
  Move: {stored: false, bits: 16, fields: [{name: speed, real: [0, 10], bits: 8}]}
  Save: {bits: 16, fields: [{name: gold, bits: 9, signed: true}]}
pools:
  body: [Look, Gear]
kinds: [player, npc]
properties:
  LOOK: {index: 0, bits: 24, records: [Look], threshold: FAR, send: near}
  GEAR: {index: 1, bits: 32, records: [Gear], threshold: 500, send: near}
  MOVE: {index: 2, records: [Move], slots: [X, Y], threshold: 50, send: always}
  HITS: {index: 4, list: {length_bits: 4, item_bits: 8, max: 9}, threshold: 50, send: never}
tree: [MOVE, [LOOK, GEAR], HITS]
