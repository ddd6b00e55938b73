# More indices than one word of a property set holds, no kinds and no records.
layoutc: 1
prefix: mn_

properties:
  FIRST: {index: 0, bits: 1, threshold: 10}
  ACROSS:
    index: 62
    bits: 8
    text: across
    slots: [{name: S0}, {name: S1, text: second}, {name: S2}, {name: S3}]
    threshold: 20
  NEVER: {index: 127, bits: 2, threshold: 30, send: never}
  OWN: {index: 128, bits: 3, threshold: 30, send: 40}
  LAST: {index: 1023, bits: 64, threshold: 5, send: always}
