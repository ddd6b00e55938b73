layoutc: 1
prefix: game_
records:
  Look:
    bits: 64
    fill: msb
    endian: big
    fields:
      - {name: stance, bits: 2}
      - {name: weapon, capacity: 1000}
      - {name: armour, bits: 9}
      - {name: colour, bits: 3}
      - {name: name, bits: 20}
      - {name: hat, bits: 9}
      - {name: level, bits: 11}
properties:
  POSITION: {index: 0, bits: 48}
  HEADING: {index: 1, bits: 8}
  HEALTH: {index: 2, bits: 7}
  SHEET: {index: 3, bits: 20, trailer: {name: alias, bits: 12}}
  TARGETS: {index: 4, list: {length_bits: 4, item_bits: 8, max: 8}}
tree: [POSITION, HEADING, [HEALTH, SHEET, TARGETS]]
