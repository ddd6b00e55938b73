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

  Ship:
    bits: 64
    fields:
      - {name: crew, range: [1, 4], bias: 1}
      - {name: slope, enum: {down: -1, level: 0, up: 1}}
      - {name: x, real: [-500, 500], step: 0.25}
      - {name: cut, real: [-500, 500], step: 0.25, round: toward_zero}
      - {name: fuel, real: [0, 1000], step: 0.1}
      - {name: yaw, real: [0, 360], wrap: true, bits: 16}

  Cell:
    packed: true
    bits: 160
    fields: &cell
      - {name: height, bits: 8}
      - {name: head, bits: 5}
      - {name: level, capacity: 1000}
      - {name: lean, bits: 9, signed: true}
      - {name: lanes, bits: 5, count: 8}
      - {name: id, bits: 24}
      - {name: time, type: float64}
  BigCell: {packed: true, bits: 160, endian: big, fields: *cell}

  Trees: {fields: [{name: growth, bits: 7, default: 2}]}
  Mine: {fields: [{name: ore, bits: 12, default: 9}]}
  Tile:
    bits: 32
    fields: &tile
      - {name: kind, enum: [clear, trees, mine, water]}
      - {name: data, switch: kind, cases: {trees: Trees, mine: Mine}}
  PackedTile: {packed: true, bits: 32, fields: *tile}

  Part: {fields: [{name: low, bits: 60}, {name: high, bits: 36}]}
  Save: {fields: [{name: head, bits: 16}, {name: part, type: Part}]}
