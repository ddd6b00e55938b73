# Lookups at the edges: mixed signs and widths, text, tables without a usable key, and names that
# are keywords or that generated code might want for itself.
layoutc: 1
prefix: aw_

records:
  Signed: {fields: [{name: value, bits: 64, signed: true}]}
  Unsigned: {fields: [{name: value, bits: 64}]}
  Narrow: {fields: [{name: value, range: [-3, 3]}]}
  Parsed: {fields: [{name: value, bits: 64, signed: true}]}
  Huge: {fields: [{name: value, bits: 64}]}
  Fallback: {fields: [{name: value, bits: 4}]}
  Words:
    fields:
      - {name: new, bits: 8}
      - {name: untouched, bits: 4, default: 9}
      - {name: errno, range: [-8, 7]}

tables:
  mixed:
    key: [small, wide]
    columns:
      - {name: small, bits: 8, signed: true}
      - {name: wide, bits: 64}
  note:
    key: [name]
    columns: [{name: name, type: text}, {name: text, type: text}]
  class:
    columns: [{name: int, bits: 8}, {name: default, bits: 8}]

lookups:
  Signed: # an unsigned input against a signed column, and an unsigned column into a signed field
    inputs: [{name: index, bits: 64}]
    fields:
      value: [{from: mixed, where: {small: $index}, take: wide}]
  Unsigned: # the reverse, on a column that does not start the key
    inputs: [{name: out, bits: 64, signed: true}]
    fields:
      value: [{from: mixed, where: {wide: $out}, take: small}]
  Narrow: # a wide $prev against a narrow column
    inputs: [{name: row, bits: 64, signed: true}]
    fields:
      value:
        - {from: mixed, where: {small: $row}, take: wide}
        - {from: mixed, where: {small: $prev}, take: small}
  Parsed:
    inputs: [{name: name, type: text}]
    fields:
      value: [{from: note, where: {name: $name}, take: text}]
  Huge: # text as $prev
    inputs: [{name: result, type: text}]
    fields:
      value:
        - {from: note, where: {name: $result}, take: text}
        - {from: note, where: {name: $prev}, take: text}
  Fallback:
    inputs: [{name: tables, bits: 8}]
    fields:
      value: {steps: [{from: class, where: {int: $tables}, take: default}], else: 13}
  Words:
    inputs: [{name: for, bits: 8}, {name: signed, bits: 8, signed: true}]
    fields:
      new: [{from: class, where: {int: $for}, take: default}]
      errno: $signed
