layoutc: 1
prefix: time_
doc: "A comment's end */, and a line's \\"
constants: {LIMIT: 99, class: 1, value: 2}
types:
  Colour: {enum: [red, green, delete]}
  Tint: {type: Colour}
  Slope: {enum: {down: -2, level: 0, up: 1, flat: {same_as: level}}}
  Marks: {flags: [lit, wet, hot]}
  Sparse: {flags: {low: 1, high: 0x30}, bits: 8}
  Open: {flags: [first, second], bits: 5, open: true}
records:
  Look:
    bits: 32
    fields:
      - {name: hat, range: [0, LIMIT], default: 7}
      - {name: Colour, type: Colour, doc: "/ Named like its type. */"}
      - {name: slope, type: Slope}
      - {name: marks, type: Marks}
      - {name: class, range: [1, 4], bias: 1, default: 1}
      - {name: to_bytes, type: bool}
      - {name: Look, type: Tint}
  Trees: {fields: [{name: growth, range: [1, 5], default: 2}]}
  Part: {packed: true, endian: big, fields: [{name: a, bits: 60}, {name: b, bits: 33, signed: true}]}
  Chest:
    fields:
      - {name: port, bits: 16, endian: big}
      - {name: value, enum: [none, part, trees]}
      - {name: data, switch: value, endian: little, cases: {part: Part, trees: Trees}}
      - {name: index, type: Look, count: 3}
      - {name: locks, flags: [left, right], bits: 4}
kinds: [player, new]
properties:
  LOOK: {index: 0, records: [Look], send: {player: always, new: never}}
