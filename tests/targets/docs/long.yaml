layoutc: 1
prefix: l_
records:
  Seen: {fields: [{name: explored, type: bool, count: 4096}]}
  Item: {fields: [{name: id, bits: 10}, {name: wear, bits: 3}]}
  Shades: {fields: [{name: nibbles, bits: 4, count: 100}]}
  Bag:
    bits: 960
    fill: msb
    endian: little
    fields:
      - {name: gold, bits: 20}
      - {name: slots, type: Item, count: 40}
      - {name: shades, type: Shades}
      - {name: dyes, bits: 3, count: 5}
