# Reaches every declaration in the templates of `c` and `codec`.
layoutc: 1
prefix: p_
constants: {LIMIT: 1}
types:
  Mode: {enum: [Walk, Run]}
records:
  Plain:
    fields:
      - {name: p_member, bits: 3}
  Wide:
    bits: 128
    fields:
      - {name: inner, type: Plain}
      - {name: side, enum: [Left, Middle, Right]}
      - {name: several, bits: 2, count: 3}
      - {name: share, real: [0, 1], bits: 8}
      - {name: speed, type: float32}
kinds: [player]
properties:
  Pair: {index: 0, bits: 4, threshold: 5, send: near, slots: [{name: First}, {name: Second}]}
  p_list:
    index: 2
    threshold: 5
    send: always
    list: {length_bits: 3, item_bits: 8, max: 4}
  p_timed: {index: 3, bits: 4, threshold: 5, send: always, trailer: {name: time, bits: 4}}
tables:
  p_worn:
    key: [p_who]
    columns: [{name: p_who, bits: 8}, {name: p_item, bits: 3}]
lookups:
  Plain:
    inputs: [{name: p_input, bits: 8}]
    fields:
      p_member:
        steps: [{from: p_worn, where: {p_who: $p_input}, take: p_item}]
