layoutc: 1
prefix: b_
records:
  Look:
    fields:
      - {name: model, bits: 10}
      - {name: hat, bits: 9}
      - {name: mode, enum: [idle, walk, run, swim]}
      - {name: marks, flags: [scar, tattoo, paint, beard]}
      - {name: alive, type: bool}
      - {name: dyes, bits: 3, count: 2}
  Motion:
    fields:
      - {name: x, real: [-2048, 2047.9375], step: 0.0625}
      - {name: y, real: [-2048, 2047.9375], step: 0.0625}
      - {name: heading, real: [0, 360], wrap: true, bits: 8}
      - {name: speed, real: [0, 10], bits: 8}
      - {name: tick, bits: 16}
  Place:
    fields:
      - {name: x, type: float32}
      - {name: y, type: float32}
properties:
  HEALTH: {index: 0, bits: 7}
  TARGET: {index: 1, bits: 20}
  LOOK: {index: 2, records: [Look]}
tree: [HEALTH, [TARGET, LOOK]]
