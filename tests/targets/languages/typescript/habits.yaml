layoutc: 1
prefix: t_
doc: "It ends a comment */ and a line \u2028 with \\"
records:
  Look:
    fields:
      - {name: hat, capacity: 100}
      - {name: colours, bits: 3, count: 3}
      - {name: seen, type: bool}
      - {name: id, bits: 40}
  Badge:
    bits: 64
    fields:
      - {name: rank, capacity: 100}
properties:
  LOOK: {index: 0, records: Look, text: "é😀\"\\\n"}
  SPOT: {index: 1, bits: 48}
  HEALTH: {index: 2, bits: 7}
  BADGE: {index: 3, bits: 7, records: Badge}
  WIDE_BADGE: {index: 4, bits: 64, records: Badge}
