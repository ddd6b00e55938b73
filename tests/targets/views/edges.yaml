# Values at the ends of what a signed 64-bit integer holds.
layoutc: 1
prefix: e_
records:
  Unsigned: {fields: [{name: a, bits: 64}]}
  Signed: {fields: [{name: a, bits: 64, signed: true}]}
  Long: {fields: [{name: a, bits: 1, signed: true}, {name: b, bits: 63, signed: true}]}
  Swapped: {fields: [{name: a, bits: 64, endian: big}]}
  SwappedSigned: {fields: [{name: a, bits: 64, signed: true, endian: big}]}
  Single: {fields: [{name: a, type: float32}, {name: b, type: float32, endian: big}]}
  Double: {fields: [{name: a, type: float64}]}
  Far:
    fields:
      - {name: top, range: [0xFFFFFFFFFFFFFF00, 0xFFFFFFFFFFFFFFFF], bias: 0xFFFFFFFFFFFFFF00}
      - {name: across, range: [0x7FFFFFFFFFFFFFF0, 0x800000000000000F], bias: 0x7FFFFFFFFFFFFFF0}
      - {name: bottom, range: [-9223372036854775808, -9223372036854775801], bias: -9223372036854775808}
      - {name: around, range: [92, 107], bias: 100}
  Shifted:
    fields:
      - {name: a, range: [-9223372036854775808, 9223372036854775807], bias: -9223372036854775808}
  Named: {fields: [{name: a, enum: {none: 0, SELECT: 1, top: 0x8000000000000000, all: 0xFFFFFFFFFFFFFFFF}}]}
  Negative: {fields: [{name: a, enum: {least: -9223372036854775808, minus: -1, one: 1}}]}
  Flagged: {fields: [{name: a, flags: {low: 1, top: 0x8000000000000000}}]}
  Half: {fields: [{name: a, bits: 12}, {name: b, bits: 4, signed: true}]}
  Inner:
    bits: 24
    fields:
      - {name: kind, enum: {minus: -1, none: 0, one: 1}, bits: 8}
      - {name: data, switch: kind, cases: {minus: Half}, endian: big}
  Outer:
    fields:
      - {name: data, switch: kind, cases: {b: Inner, c: Inner}, else: Half, endian: big}
      - {name: kind, enum: [a, b, c, d]}
storage:
  Unsigned: {version: v, columns: {c: Unsigned}}
  Signed: {version: v, columns: {c: Signed}}
  Long: {version: v, columns: {c: Long}}
  Swapped: {version: v, columns: {c: Swapped}}
  SwappedSigned: {version: v, columns: {c: SwappedSigned}}
  Single: {version: v, columns: {c: Single}}
  Double: {version: v, columns: {c: Double}}
  Far: {version: v, columns: {c: Far}}
  Shifted: {version: v, columns: {c: Shifted}}
  Named: {version: v, columns: {c: Named}}
  Negative: {version: v, columns: {c: Negative}}
  Flagged: {version: v, columns: {c: Flagged}}
  Inner: {version: v, columns: {c: Inner}}
  Outer: {version: v, columns: {c: Outer}}
