layoutc: 1
prefix: bench_
records:
  Look:
    bits: 48
    fill: msb
    endian: big
    fields:
      - {name: sex, bits: 1}
      - {name: jacket, bits: 8}
      - {name: colour, bits: 3}
      - {name: weapon, bits: 10}
      - {name: hat, bits: 9}
      - {name: lean, bits: 7, signed: true}
      - {name: level, bits: 10}
properties:
  POSITION: {index: 0, bits: 48}
  HEADING: {index: 1, bits: 16}
  SHEET: {index: 2, bits: 32, trailer: {name: alias, bits: 20}}
  LOOK: {index: 3, records: [Look]}
  TARGETS: {index: 4, list: {length_bits: 4, item_bits: 8, max: 12}}
tree: [POSITION, [HEADING, [SHEET, LOOK, TARGETS]]]
