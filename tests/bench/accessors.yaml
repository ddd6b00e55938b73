layoutc: 1
prefix: b_

records:
  Word:
    bits: 64
    fields: &word
      - {name: head, bits: 13}
      - {name: level, capacity: 1000}
      - {name: lean, bits: 9, signed: true}
      - {name: tail, bits: 32}
  BigWord: {bits: 64, endian: big, fields: *word}

  Three: {bits: 24, fields: [{name: all, bits: 24}]}
  BigThree: {bits: 24, endian: big, fields: [{name: all, bits: 24}]}
  Seven: {bits: 56, fields: [{name: all, bits: 56}]}
  BigSeven: {bits: 56, endian: big, fields: [{name: all, bits: 56}]}

  Wide:
    bits: 168
    fields: &wide
      - {name: head, bits: 52}
      - {name: across, bits: 30}
      - {name: middle, bits: 46}
      - {name: tail, bits: 40}
  BigWide: {bits: 168, endian: big, fields: *wide}
