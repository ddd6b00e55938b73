# A tree so heavy that its codec is cut into parts: side by side, and one inside another.
layoutc: 1
prefix: pt_
records:
  Hat: {bits: 16, fields: [{name: hat, capacity: 100}]}
properties:
  A0: {index: 0, bits: 1}
  A1: {index: 5, list: {length_bits: 3, item_bits: 38, max: 5}}
  A2: {index: 10, records: [Hat]}
  A3: {index: 15, bits: 48, trailer: {name: tail, bits: 17}}
  A4: {index: 20, list: {length_bits: 4, item_bits: 5, max: 11}}
  A5: {index: 25, list: {length_bits: 1, item_bits: 58, max: 1}, trailer: {name: end, bits: 3}}
  A6: {index: 30, bits: 31}
  A7: {index: 35, list: {length_bits: 3, item_bits: 4, max: 5}}
  A8: {index: 40, records: [Hat]}
  A9: {index: 45, bits: 14, trailer: {name: tail, bits: 51}}
  A10: {index: 50, list: {length_bits: 4, item_bits: 11, max: 11}}
  A11: {index: 55, list: {length_bits: 1, item_bits: 24, max: 1}, trailer: {name: end, bits: 3}}
  B0: {index: 60, bits: 61}
  B1: {index: 65, list: {length_bits: 3, item_bits: 34, max: 5}}
  B2: {index: 70, records: [Hat]}
  B3: {index: 75, bits: 44, trailer: {name: tail, bits: 21}}
  B4: {index: 80, list: {length_bits: 4, item_bits: 4, max: 11}}
  B5: {index: 85, list: {length_bits: 1, item_bits: 54, max: 1}, trailer: {name: end, bits: 3}}
  B6: {index: 90, bits: 27}
  B7: {index: 95, list: {length_bits: 3, item_bits: 64, max: 5}}
  B8: {index: 100, records: [Hat]}
  B9: {index: 105, bits: 10, trailer: {name: tail, bits: 55}}
  B10: {index: 110, list: {length_bits: 4, item_bits: 10, max: 11}}
  B11: {index: 115, list: {length_bits: 1, item_bits: 20, max: 1}, trailer: {name: end, bits: 3}}
  C0: {index: 120, bits: 57}
  C1: {index: 125, list: {length_bits: 3, item_bits: 30, max: 5}}
  C2: {index: 130, records: [Hat]}
  C3: {index: 135, bits: 40, trailer: {name: tail, bits: 25}}
  C4: {index: 140, list: {length_bits: 4, item_bits: 3, max: 11}}
  C5: {index: 145, list: {length_bits: 1, item_bits: 50, max: 1}, trailer: {name: end, bits: 3}}
  C6: {index: 150, bits: 23}
  C7: {index: 155, list: {length_bits: 3, item_bits: 60, max: 5}}
  C8: {index: 160, records: [Hat]}
  C9: {index: 165, bits: 6, trailer: {name: tail, bits: 59}}
  C10: {index: 170, list: {length_bits: 4, item_bits: 9, max: 11}}
  C11: {index: 175, list: {length_bits: 1, item_bits: 16, max: 1}, trailer: {name: end, bits: 3}}
  D0: {index: 180, bits: 53}
  D1: {index: 185, list: {length_bits: 3, item_bits: 26, max: 5}}
  D2: {index: 190, records: [Hat]}
  D3: {index: 195, bits: 36, trailer: {name: tail, bits: 29}}
  D4: {index: 200, list: {length_bits: 4, item_bits: 2, max: 11}}
  D5: {index: 205, list: {length_bits: 1, item_bits: 46, max: 1}, trailer: {name: end, bits: 3}}
  D6: {index: 210, bits: 19}
  D7: {index: 215, list: {length_bits: 3, item_bits: 56, max: 5}}
  D8: {index: 220, records: [Hat]}
  D9: {index: 225, bits: 2, trailer: {name: tail, bits: 63}}
  D10: {index: 230, list: {length_bits: 4, item_bits: 8, max: 11}}
  D11: {index: 235, list: {length_bits: 1, item_bits: 12, max: 1}, trailer: {name: end, bits: 3}}
tree: [A0, A1, A2, A3, A4, A5, A6, A7, A8, A9, A10, A11,
       B0, B1, B2, B3, B4, B5, B6, B7, B8, B9, B10, B11,
       [C0, C1, C2, C3, C4, C5, C6, C7, C8, C9, C10, C11,
        [D0, D1, D2, D3, D4, D5, D6, D7, D8, D9, D10, D11]]]
