# Prints a line for each fault in the diagram of a schema's JSON.
def expect(holds; fault): if holds then empty else fault end;
def top_bit: .highest_bit // .lowest_bit;
def neighbours: . as $list | range(1; length) | [$list[. - 1], $list[.]];

# [bit, field, element] for each bit that a field takes.
def modelled:
  .fills_from_msb as $msb
  | [.fields[] | range(.count // 1) as $i | range(.bits) as $bit
     | [.shift + (if $msb then -$i else $i end) * .bits + $bit, .name, (if .count then $i else null end)]]
  | sort;
# A cell of several elements names those at its two ends. Those between follow from their width.
def element_at($bit):
  if .elements == null then .element
  else ((.element - .elements.index) / (.element - .elements.index | fabs)) as $step
    | ((.elements.x + 1) / 30) as $leftmost
    | .element - $step * ((top_bit - $bit - $leftmost + .elements.bits) / .elements.bits | floor)
  end;
def drawn:
  [.rows[].cells[] | select(.name) | range(.lowest_bit; top_bit + 1) as $bit | [$bit, .name, element_at($bit)]]
  | sort;

.diagram[0] as $sheet
| range(.records | length) as $i
| .records[$i] as $record
| (($sheet.panels[$i + 1].y // $sheet.height) - $sheet.panels[$i].y) as $height
| $sheet.panels[$i]
| expect(drawn == ($record | modelled); "fields are misplaced"),
  expect([.rows[].cells[] | range(top_bit; .lowest_bit - 1; -1)] == [range(.bits - 1; -1; -1)];
         "bits are missing or out of order"),
  expect(all(.rows[].cells[] | select(.elements); element_at(.lowest_bit) == .elements.index);
         "a cell names the wrong elements"),
  expect([.legend[] | [.lines[].text] | add] == [$record.fields[].name]; "the legend lacks a name"),
  expect(all(.rows[].cells[];
             .width == ([top_bit - .lowest_bit + 1, 32] | min) * $sheet.bit_width
             and .x + .width <= $sheet.row_width and (.["label"] | length) * 7 <= .width);
         "a cell has the wrong size"),
  expect(all(.rows[].cells | neighbours; .[0].x + .[0].width == .[1].x); "cells do not abut"),
  expect(all(.rows | neighbours; .[0].y + $sheet.cell_height < .[1].y); "rows overlap"),
  expect(all(.rows[], .legend[]; .y < $height); "it runs into the next panel"),
  expect(([.rows[].wires[].width] | add // 0)
         == ([$record.carriers[] | [.bits, $record.bits] | min] | add // 0) * $sheet.bit_width;
         "a wire has the wrong length")
| "\($record.name): \(.)"
