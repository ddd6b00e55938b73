layoutc: 1
prefix: s_
version: 1
pools: {looks: [Body, Gear]}
records:
  Body:
    bits: 64
    fields:
      - {name: sex, bits: 1}
      - {name: jacket, bits: 8}
      - {name: trousers, bits: 8}
      - {name: weapon, bits: 10}
      - {name: shield, bits: 8}
      - {name: level, range: [0, 200]}
      - {name: lean, bits: 6, signed: true}
      - {name: hat, bits: 9}
      - {name: dye, bits: 3}
  Gear:
    bits: 64
    fields:
      - {name: name, bits: 16}
      - {name: gems, bits: 4, count: 6}
