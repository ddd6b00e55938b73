# Layouts at the edges of the machine's types.
layoutc: 1
prefix: ed_

constants:
  LOWEST: -9223372036854775808
  HIGHEST: 0xffffffffffffffff

types:
  Far: {enum: {Near: 1, Last: 0xffffffffffffffff}}
  Access: {flags: {None: 0, Read: 1, Write: 2, Both: 3, Top: 0x8000000000000000}}

records:
  Swapped:
    fields:
      - {name: id, bits: 16}
      - {name: port, bits: 16, endian: big}
      - {name: address, bits: 32, endian: big}
  Full:
    fields: [{name: value, bits: 64}]
  Signed64:
    fields: [{name: value, bits: 64, signed: true}]
  Signed:
    fields:
      - {name: one, bits: 1, signed: true}
      - {name: most, bits: 62, signed: true}
      - {name: top, bits: 1, signed: true}
  Across:
    fields:
      - {name: low, bits: 60}
      - {name: whole, bits: 64}
      - {name: negative, bits: 9, signed: true}
  LastBit:
    bits: 64
    fields:
      - {name: rest, bits: 63}
      - {name: last, bits: 1}
  LastOfAll:
    bits: 4096
    fields: [{name: last, bits: 1, at: 4095}]
  Empty:
    fields: []
  OnlySpare:
    bits: 16
    fields: [{reserved: 3}]
  Narrow:
    fields:
      - {name: byte, bits: 8}
      - {name: small, range: [-3, 3]}
      - {name: flag, type: bool}
      - {name: choice, enum: {A: 2, B: 5}}
  High:
    fields:
      - {name: range, range: [0x8000000000000000, 0xfffffffffffffffe]}
      - {name: far, type: Far}
      - {name: access, type: Access}
  Numbers:
    fields:
      - {name: real, real: [-0.1, 0.7], bits: 32}
      - {name: single, type: float32}
  Header:
    bits: 32
    fill: msb
    endian: big
    fields:
      - {name: version, bits: 4}
      - {name: length, bits: 4}
      - {name: service, bits: 8}
      - {name: total, bits: 16}
  Person:
    fields:
      - {name: size, bits: 3}
      - {name: color, bits: 5}
  Beast:
    fields:
      - {name: color, bits: 10}
      - {name: size, bits: 2}

properties:
  LOOK: {index: 0, records: [Person, Beast]}
