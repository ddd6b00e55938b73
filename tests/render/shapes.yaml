layoutc: 1
prefix: s_
types:
  Slope: {enum: {down: -1, level: 0, up: 1, flat: {same_as: level}}}
records:
  Numbers:
    fields:
      - {name: crew, range: [1, 4], bias: 1}
      - {name: year, range: [1900, 2100], bias: 2000}
      - {name: depth, range: [-300, -200], bias: -300}
      - {name: slope, type: Slope}
      - {name: tilt, enum: {left: -1, right: 1}, bits: 4, open: true}
      - {name: marks, flags: {lit: 1, wet: 6, soaked: 14}}
      - {name: x, real: [-8, 8], step: 0.25}
      - {name: cut, real: [-8, 8], step: 0.25, round: toward_zero}
      - {name: tenth, real: [-1, 1], step: 0.1, round: down}
      - {name: thirds, real: [0, 10], step: 2/3, round: toward_zero, count: 2}
      - {name: yaw, real: [0, 360], wrap: true, bits: 16, round: toward_zero}
      - {name: roll, real: [-3.1, 3.2], wrap: true, bits: 8}
      - {name: pitch, real: [-3.1, 3.2], wrap: true, bits: 8, round: down}
      - {name: time, type: float64}
  Trees: {stored: false, fields: [{name: growth, range: [1, 5], default: 2}]}
  Field: {stored: false, fields: [{name: crop, bits: 9, default: 300}]}
  Part: {packed: true, endian: big, fields: [{name: a, bits: 60}, {name: b, bits: 33, signed: true}]}
  Tile:
    packed: true
    endian: big
    fields:
      - {name: kind, enum: [clear, trees, wood, field]}
      - {name: data, switch: kind, cases: {trees: Trees, wood: Trees, field: Field}}
      - {name: spare, switch: kind, cases: {field: Trees}, else: Field}
  Chest:
    endian: big
    bits: 288
    fill: msb
    fields:
      - {name: kind, enum: {none: -1, part: 0, trees: 1}}
      - {name: data, switch: kind, cases: {part: Part, trees: Trees}}
      - {name: parts, type: Part, count: 2}
  Long: {packed: true, endian: big, bits: 80, fields: [{name: low, range: [0, 1000]}]}
properties:
  TILE: {index: 0, bits: 20, records: [Tile]}
  LONG: {index: 1, bits: 10, records: [Long]}
