layoutc: 1
prefix: h_
doc: "<script>alert(1)</script> & ]]> | *not bold*"
constants:
  FAR: {value: 900, doc: "a | b\nc"}
types:
  Mood: {enum: {calm: 0, angry: {value: 4, doc: <b>Run</b>}}, bits: 3}
records:
  Bit:
    fields: [{name: on, type: bool}]
  Header:
    bits: 44
    fill: msb
    endian: big
    fields:
      - {name: version, bits: 4, used: 16}
      - {name: urgent, type: bool}
      - {name: ack, type: bool}
      - {reserved: 3}
      - {name: lanes, bits: 5, count: 5}
      - {name: mood, type: Mood, at: 38}
  Long_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_namexyz:
    bits: 40
    fields:
      - {name: Long_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_namexyz, bits: 9, used: 0}
      - {name: a_name_too_long_for_its_bits, flags: [x, y]}
      - {reserved: 1}
      - {name: bits, bits: 1, count: 8}
      - {name: gain, real: [-1, 1], bits: 14}
  Wide:
    bits: 4096
    fields:
      - {name: words, bits: 61, count: 3}
      - {name: head, type: Header, at: 4020, endian: little}
      - {name: last, bits: 1, count: 32}
pools:
  Small: [Bit, Header]
kinds: [player, creature]
properties:
  LOOK: {index: 0, records: Long_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_nameLong_namexyz, threshold: FAR, send: {default: near, creature: never}}
  ON: {index: 1, records: Bit, bits: 8, threshold: 5, send: 70}
  LIST: {index: 2, list: {length_bits: 4, item_bits: 8, max: 9}, threshold: 5, send: always}
tree: [LOOK, [ON, [LIST]]]
