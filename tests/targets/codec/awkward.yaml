# What Ryzom lacks: extreme widths, odd lists, a list with a trailer, indices far apart, and
# records that refuse values.
layoutc: 1
prefix: aw_
records:
  Hat: {bits: 16, fields: [{name: hat, capacity: 100}]}
  Pose: {bits: 100, fields: [{name: lean, range: [-3, 2]}, {name: pose, enum: [stand, sit, lie]}]}
properties:
  LOOK: {index: 1, bits: 9, records: [Hat, Pose]}
  FLAG: {index: 0, bits: 1, trailer: {name: wide, bits: 64}}
  WORD: {index: 63, bits: 64, slots: [{name: LOW}, {name: HIGH}]}
  ODD: {index: 65, bits: 57}
  BITS: {index: 7, list: {length_bits: 3, item_bits: 1, max: 7}}
  WORDS: {index: 130, list: {length_bits: 2, item_bits: 64, max: 2}, trailer: {name: end, bits: 1}}
  ITEMS: {index: 1023, list: {length_bits: 9, item_bits: 13, max: 20}}
tree: [[[[WORDS]], FLAG], ODD, LOOK, [BITS, [ITEMS, WORD]]]
