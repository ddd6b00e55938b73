# Names that the header itself uses, and the ends of 64 bits.
layoutc: 1
prefix: ry_
constants: {std: 1, BIG: 18446744073709551615, LOW: -9223372036854775808, index: 3, i: 2, errno: 4}
types:
  kind: {enum: [ry, std, ry_VERSION, NULL_, EOF, name_of]}
  E: {enum: {a: 0, b: 18446744073709551615}}
  S: {enum: {a: -9223372036854775808, b: 9223372036854775807}}
  F: {flags: {a: 1, b: 9223372036854775808}}
  Small: {enum: [a, b, c]}
records:
  ry: {fields: [{name: ry, bits: 1}, {name: std, bits: 2}, {name: layoutc, bits: 2}, {name: c_, bits: 1}, {name: BITS, bits: 1}, {name: name_of, type: Small}, {name: result, type: Small}, {name: left, bits: 1}]}
  value: {fields: [{name: e, type: E}, {name: s, type: S}, {name: f, type: F}, {name: k, type: kind}, {name: optional, bits: 64, signed: true}]}
  code: {fields: [{name: before, enum: [x, y]}, {name: code, switch: before, cases: {x: ry}, else: ry}]}
  Empty: {bits: 8, fields: [{reserved: 8}]}
  string: {fields: [{name: nullopt, type: bool, count: 3}, {name: uint64_t, type: float32, count: 2}]}
